// RUN: vetsc-opt %s | vetsc-opt | FileCheck %s
// RUN: vetsc-opt %s --mlir-print-op-generic | vetsc-opt | FileCheck %s
// RUN: vetsc-opt %s --emit-bytecode | vetsc-opt | FileCheck %s

evm.contract @Market {
  // CHECK: bmg.var @owner value in storage 0 bits 160 at 8
  bmg.var @owner value in storage 0 bits 160 at 8
  // CHECK: bmg.var @price "items.price" value in storage 1 [map, array * 3 + 2] bits 256 at 0
  bmg.var @price "items.price" value in storage 1 [map, array * 3 + 2] bits 256 at 0
  // CHECK: bmg.var @marks value in storage 2 [fixed_array packed 8] bits 8 at 0
  bmg.var @marks value in storage 2 [fixed_array packed 8] bits 8 at 0
  // CHECK: bmg.var @token value in immutable 0 bits 256 at 0
  bmg.var @token value in immutable 0 bits 256 at 0

  // CHECK-LABEL: bmg.transition @buy function 0xd96a094a payable {
  bmg.transition @buy function 0xd96a094a payable {
    %c0 = evm.constant 0
    %c1 = evm.constant 1
    // CHECK: %caller = evm.env caller {bmg.tags = "TP PV"}
    %caller = evm.env caller {bmg.tags = "TP PV"}
    // CHECK: %price = bmg.load @price[%caller, %c1]
    %price = bmg.load @price[%caller, %c1]
    // CHECK: %[[ALL:.*]] = bmg.all %price, %caller
    %all = bmg.all %price, %caller
    // CHECK: bmg.require %price if %[[ALL]]
    bmg.require %price if %all
    // CHECK: bmg.store @owner, %caller
    bmg.store @owner, %caller
    // CHECK: bmg.clear @price[%caller] from %c0 to %c1
    bmg.clear @price[%caller] from %c0 to %c1
    // CHECK: %[[OK:.*]] = bmg.pay %caller, %price stipend if %[[ALL]]
    %ok = bmg.pay %caller, %price stipend if %all
    // CHECK: bmg.call call %caller 0xa9059cbb(%caller, %price) value %c1 -> 1 if %[[OK]]
    %done, %answer = bmg.call call %caller 0xa9059cbb(%caller, %price) value %c1 -> 1 if %ok
    // CHECK: bmg.call create()
    %child = bmg.call create()
    // CHECK: bmg.unknown "memory" (%caller)
    %any = bmg.unknown "memory" (%caller)
    // CHECK: %[[LAST:.*]] = bmg.loop if %[[OK]] (%[[I:.*]] = %c0) {
    // CHECK: bmg.yield %{{.*}}, next(%{{.*}}), results(%[[I]])
    %last = bmg.loop if %ok (%i = %c0) {
      %more = evm.lt %i, %price
      %next = evm.add %i, %c1
      bmg.yield %more, next(%next), results(%i)
    }
    // CHECK: bmg.clobber "delegate call" if %[[LAST]]
    bmg.clobber "delegate call" if %last
    // CHECK: bmg.selfdestruct %caller
    bmg.selfdestruct %caller
  }
}
