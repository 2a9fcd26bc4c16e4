// RUN: vetsc-opt %s | vetsc-opt | FileCheck %s
// RUN: vetsc-opt %s --mlir-print-op-generic | vetsc-opt | FileCheck %s
// RUN: vetsc-opt %s --emit-bytecode -o %t.mlirbc && vetsc-opt %t.mlirbc | FileCheck %s

// CHECK-LABEL: evm.contract @Shop
evm.contract @Shop {
  // CHECK-LABEL: evm.func @constructor constructor nonpayable
  evm.func @constructor constructor nonpayable {
    // CHECK: %caller = evm.env caller
    %0 = evm.env caller
    // CHECK: evm.set_immutable 77, %caller
    evm.set_immutable 77, %0
    evm.stop
  }

  // CHECK-LABEL: evm.func @words function 0x0000002a pure
  evm.func @words function 42 pure {
    // CHECK: %c32 = evm.constant 32
    %0 = evm.constant 0x20
    // CHECK: %c-1 = evm.constant 0x{{f{64}$}}
    %1 = evm.constant -1
    // CHECK: %mask160 = evm.constant 0x{{f{40}$}}
    %2 = evm.constant 0xffffffffffffffffffffffffffffffffffffffff
    // CHECK: %0 = evm.addmod %c32, %c-1, %mask160
    %3 = evm.addmod %0, %1, %2
    // CHECK: %1 = evm.clz %0
    %4 = evm.clz %3
    // CHECK: evm.return[%1, %c32]
    evm.return[%4, %0]
  }

  // CHECK-LABEL: evm.func @effects fallback payable
  evm.func @effects fallback payable {
    %c0 = evm.constant 0
    // CHECK: %0 = evm.query extcodesize(%c0)
    %0 = evm.query extcodesize(%c0)
    // CHECK: evm.copy extcodecopy %c0, %c0, %0 of %c0
    evm.copy extcodecopy %c0, %c0, %0 of %c0
    // CHECK: %1 = evm.call staticcall %c0 gas %0 value %c0 in[%c0, %0] out[%c0, %c0]
    %1 = evm.call staticcall %c0 gas %0 value %c0 in[%c0, %0] out[%c0, %c0]
    // CHECK: %2 = evm.create[%c0, %0] value %c0 salt %1
    %2 = evm.create[%c0, %0] value %c0 salt %1
    // CHECK: evm.log[%c0, %0] topics(%1, %2)
    evm.log[%c0, %0] topics(%1, %2)
    // CHECK: evm.tstore %c0, %2
    evm.tstore %c0, %2
    // CHECK: evm.selfdestruct %2
    evm.selfdestruct %2
  }

  // CHECK-LABEL: evm.func @recovered receive payable
  evm.func @recovered receive payable {
    %c0 = evm.constant 0
    // CHECK: %0 = evm.arg value [1, %c0] bits 160
    %0 = evm.arg value [1, %c0] bits 160
    // CHECK: %1 = evm.hash(%0 : 20, %c0 : dynamic, %c0)
    %1 = evm.hash(%0 : 20, %c0 : dynamic, %c0 : 32)
    // CHECK: evm.invoke call %0 0x70a08231(%1) partial gas %c0 value %c0 -> 1
    %ok, %answer = evm.invoke call %0 0x70a08231(%1) partial gas %c0 value %c0 -> 1
    // CHECK: evm.unresolved "a reason"
    evm.unresolved "a reason"
  }

  // CHECK-LABEL: evm.helper @count
  evm.helper @count {
  ^bb0(%n: i256):
    // CHECK: evm.cond_br %arg0, ^bb1, ^bb2(%arg0)
    evm.cond_br %n, ^bb1, ^bb2(%n)
  ^bb1:
    // CHECK: %0 = evm.call_helper view @count(%arg0) -> 1
    %0 = evm.call_helper view @count(%n) -> 1
    // CHECK: evm.br ^bb2(%0)
    evm.br ^bb2(%0)
  ^bb2(%result: i256):
    // CHECK: evm.leave %1
    evm.leave %result
  }
// CHECK: } attributes {runtime = "0x6000", unanalysed = ["a reason"]}
} attributes {runtime = "0x6000", unanalysed = ["a reason"]}
