// RUN: vetsc-opt %s --canonicalize | FileCheck %s

evm.contract @Rules {
  // CHECK-LABEL: @constants_wrap
  // CHECK-NEXT: %c1 = evm.constant 1
  // CHECK-NEXT: evm.leave %c1
  evm.helper @constants_wrap {
    %max = evm.constant -1
    %0 = evm.mul %max, %max
    evm.leave %0
  }

  // CHECK-LABEL: @offsets_gather
  // CHECK: %0 = evm.add %arg0, %c28
  // CHECK-NEXT: evm.leave %0, %c28
  evm.helper @offsets_gather {
  ^bb0(%p: i256):
    %c4 = evm.constant 4
    %c32 = evm.constant 32
    %0 = evm.add %c32, %p
    %1 = evm.sub %0, %c4
    %2 = evm.sub %1, %p
    evm.leave %1, %2
  }

  // CHECK-LABEL: @powers_of_two
  // CHECK: %0 = evm.shr %c8, %arg0
  // CHECK-NEXT: %1 = evm.and %arg0, %c255
  // CHECK-NEXT: %2 = evm.sdiv %arg0, %c256
  evm.helper @powers_of_two {
  ^bb0(%x: i256):
    %c256 = evm.constant 256
    %0 = evm.div %x, %c256
    %1 = evm.mod %x, %c256
    %2 = evm.sdiv %x, %c256
    evm.leave %0, %1, %2
  }

  // An address needs no mask, and any other word does.
  // CHECK-LABEL: @masks
  // CHECK: %0 = evm.and %arg0, %mask160
  // CHECK-NEXT: evm.leave %caller, %0
  evm.helper @masks {
  ^bb0(%x: i256):
    %mask = evm.constant 0xffffffffffffffffffffffffffffffffffffffff
    %caller = evm.env caller
    %0 = evm.and %mask, %caller
    %1 = evm.and %x, %mask
    %2 = evm.and %1, %mask
    evm.leave %0, %2
  }

  // Two negations cancel only for 0 and 1.
  // CHECK-LABEL: @negations
  // CHECK: %0 = evm.lt %arg1, %arg0
  // CHECK-NEXT: %1 = evm.iszero %arg0
  // CHECK-NEXT: %2 = evm.iszero %1
  // CHECK-NEXT: evm.leave %0, %2
  evm.helper @negations {
  ^bb0(%x: i256, %y: i256):
    %0 = evm.gt %x, %y
    %1 = evm.iszero %0
    %2 = evm.iszero %1
    %3 = evm.iszero %x
    %4 = evm.iszero %3
    evm.leave %2, %4
  }

  // CHECK-LABEL: @branch_on_difference
  // CHECK: %0 = evm.eq %arg0, %arg1
  // CHECK-NEXT: evm.cond_br %0, ^bb2, ^bb1
  evm.helper @branch_on_difference {
  ^bb0(%x: i256, %y: i256):
    %0 = evm.sub %x, %y
    evm.cond_br %0, ^bb1, ^bb2
  ^bb1:
    evm.revert
  ^bb2:
    evm.leave
  }

  // CHECK-LABEL: @branch_on_constant
  // CHECK-NOT: evm.revert
  // CHECK: evm.leave
  evm.helper @branch_on_constant {
    %c0 = evm.constant 0
    evm.cond_br %c0, ^bb1, ^bb2
  ^bb1:
    evm.revert
  ^bb2:
    evm.leave
  }
}
