// RUN: vetsc-opt %s --evm-mark-tx-properties --bmg-slice | FileCheck %s

evm.contract @C {
  bmg.var @owner value in storage 0 bits 160 at 0
  bmg.var @total value in storage 1 bits 256 at 0

  // A branch to a revert is a requirement, and any other a predicate.
  // CHECK-LABEL: bmg.transition @branches
  // CHECK-NEXT: %owner = bmg.load @owner {bmg.tags = "GV PV"}
  // CHECK-NEXT: %caller = evm.env caller {bmg.tags = "TP PV"}
  // CHECK-NEXT: %[[IS_OWNER:.*]] = evm.eq %caller, %owner {bmg.tags = "CS"}
  // CHECK-NEXT: bmg.require %[[IS_OWNER]] {bmg.tags = "EH"}
  // CHECK-NEXT: %callvalue = evm.env callvalue {bmg.tags = "TP CS PV"}
  // CHECK-NEXT: bmg.store @total, %callvalue if %callvalue {bmg.tags = "GV CC"}
  // CHECK-NEXT: }
  evm.func @branches function 0x00000001 payable {
    %caller = evm.env caller
    %value = evm.env callvalue
    %owner = bmg.load @owner
    %isOwner = evm.eq %caller, %owner
    evm.cond_br %isOwner, ^allowed, ^fail
  ^allowed:
    evm.cond_br %value, ^paid, ^done
  ^paid:
    bmg.store @total, %value
    evm.log [%value, %value]
    evm.br ^done
  ^done:
    evm.stop
  ^fail:
    evm.revert
  }

  // A payee with gas may re-enter, so what was read before it is read again.
  // CHECK-LABEL: bmg.transition @reenters
  // CHECK: %[[BEFORE:.*]] = bmg.load @total
  // CHECK: bmg.pay %caller, %[[BEFORE]] stipend
  // CHECK-NOT: bmg.load
  // CHECK: bmg.pay %caller, %[[BEFORE]] {
  // CHECK-NEXT: %[[AFTER:.*]] = bmg.load @total
  // CHECK-NEXT: bmg.store @owner, %[[AFTER]]
  evm.func @reenters function 0x00000002 nonpayable {
    %c0 = evm.constant 0
    %caller = evm.env caller
    %first = bmg.load @total
    %0 = evm.invoke call %caller() gas %c0 value %first
    %second = bmg.load @total
    %gas = evm.query gas
    %1 = evm.invoke call %caller() gas %gas value %second
    %third = bmg.load @total
    bmg.store @owner, %third
    evm.stop
  }

  // CHECK-LABEL: bmg.transition @product
  // CHECK-NOT: evm.div
  // CHECK: %[[OVERFLOWS:.*]] = bmg.overflows mul
  // CHECK: %[[FITS:.*]] = evm.iszero %[[OVERFLOWS]]
  // CHECK-NEXT: bmg.require %[[FITS]] {bmg.tags = "EH"}
  // CHECK-NEXT: }
  evm.func @product function 0x00000003 nonpayable {
    %a = evm.arg value [0] bits 256
    %b = evm.arg value [1] bits 256
    %product = evm.mul %a, %b
    %quotient = evm.div %product, %a
    %same = evm.eq %quotient, %b
    %zero = evm.iszero %a
    %fits = evm.or %zero, %same
    evm.cond_br %fits, ^done, ^fail
  ^done:
    evm.stop
  ^fail:
    evm.revert
  }

  // What is known to be small cannot overflow.
  // CHECK-LABEL: bmg.transition @bounded
  // CHECK: bmg.require
  // CHECK-NOT: bmg.require
  // CHECK: bmg.store @total
  evm.func @bounded function 0x00000007 nonpayable {
    %c1 = evm.constant 1
    %c100 = evm.constant 100
    %total = bmg.load @total
    %next = evm.add %total, %c1
    %wraps = evm.lt %next, %total
    %small = evm.lt %total, %c100
    evm.cond_br %small, ^add, ^fail
  ^add:
    evm.cond_br %wraps, ^fail, ^store
  ^store:
    bmg.store @total, %next
    evm.stop
  ^fail:
    evm.revert
  }

  // CHECK-LABEL: bmg.transition @dead
  // CHECK-NEXT: %c0 = evm.constant 0
  // CHECK-NEXT: bmg.require %c0
  evm.func @dead function 0x00000004 nonpayable {
    evm.revert
  }

  // What was not lifted may do anything, even in a function called a view.
  // CHECK-LABEL: bmg.transition @lost
  // CHECK-NEXT: bmg.clobber "computed jump"
  evm.func @lost function 0x00000005 view {
    evm.unresolved "computed jump"
  }

  // CHECK-LABEL: bmg.transition @twoEntries
  // CHECK: bmg.clobber "loop with two entries"
  evm.func @twoEntries function 0x00000006 payable {
    %value = evm.env callvalue
    evm.cond_br %value, ^left, ^right
  ^left:
    evm.br ^right
  ^right:
    %total = bmg.load @total
    evm.cond_br %total, ^left, ^done
  ^done:
    evm.stop
  }
}
