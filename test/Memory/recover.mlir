// RUN: vetsc-opt %s --evm-recover-memory | FileCheck %s

evm.contract @Memory {
  // CHECK-LABEL: @slot
  // CHECK: %[[KEY:.*]] = evm.arg value [0] bits 256
  // CHECK-NEXT: %[[SLOT:.*]] = evm.hash(%[[KEY]], %c3)
  // CHECK-NEXT: evm.sstore %[[SLOT]], %c3
  evm.func @slot function 0x00000001 payable {
    %c0 = evm.constant 0
    %c3 = evm.constant 3
    %c4 = evm.constant 4
    %c32 = evm.constant 32
    %c64 = evm.constant 64
    %key = evm.calldataload %c4
    evm.mstore %c0, %key
    evm.mstore %c32, %c3
    %slot = evm.keccak [%c0, %c64]
    evm.sstore %slot, %c3
    evm.stop
  }

  // A store to an unknown address may be the one that the load sees.
  // CHECK-LABEL: @aliased
  // CHECK-COUNT-2: evm.mstore
  // CHECK-NEXT: %[[WORD:.*]] = evm.mload %c0
  // CHECK-NEXT: evm.sstore %c0, %[[WORD]]
  evm.func @aliased function 0x00000002 payable {
    %c0 = evm.constant 0
    %c3 = evm.constant 3
    %value = evm.env callvalue
    evm.mstore %c0, %c3
    evm.mstore %value, %value
    %word = evm.mload %c0
    evm.sstore %c0, %word
    evm.stop
  }

  // CHECK-LABEL: @merged
  // CHECK: evm.cond_br %callvalue, ^{{.*}}, ^[[JOIN:.*]](%c3)
  // CHECK: evm.br ^[[JOIN]](%caller)
  // CHECK: ^[[JOIN]](%[[WORD:.*]]: i256):
  // CHECK-NEXT: evm.sstore %c0, %[[WORD]]
  evm.func @merged function 0x00000003 payable {
    %c0 = evm.constant 0
    %c3 = evm.constant 3
    %value = evm.env callvalue
    %caller = evm.env caller
    evm.mstore %c0, %c3
    evm.cond_br %value, ^paid, ^join
  ^paid:
    evm.mstore %c0, %caller
    evm.br ^join
  ^join:
    %word = evm.mload %c0
    evm.sstore %c0, %word
    evm.stop
  }

  // CHECK-LABEL: @outputs
  // CHECK: evm.words(%caller)
  // CHECK-NEXT: evm.log
  // CHECK-NEXT: evm.words(%caller, %c0)
  // CHECK-NEXT: evm.return
  evm.func @outputs function 0x00000004 payable {
    %c0 = evm.constant 0
    %c32 = evm.constant 32
    %c64 = evm.constant 64
    %caller = evm.env caller
    evm.mstore %c0, %caller
    evm.log [%c0, %c32]
    evm.return [%c0, %c64]
  }
}
