// RUN: vetsc-opt %s --split-input-file --evm-recover-storage | FileCheck %s

// A masked store changes one field, and leaves its neighbour alone.
// CHECK-LABEL: evm.contract @Packed
// CHECK-NEXT: bmg.var @var0 value in storage 0 bits 160 at 0
// CHECK-NEXT: bmg.var @var0_160 value in storage 0 bits 8 at 160
evm.contract @Packed {
  // CHECK: evm.func @set
  // CHECK-NOT: bmg.load
  // CHECK: bmg.store @var0, %caller
  // CHECK-NEXT: evm.stop
  evm.func @set function 0x00000001 nonpayable {
    %c0 = evm.constant 0
    %high = evm.constant 0xffffffffffffffffffffffff0000000000000000000000000000000000000000
    %caller = evm.env caller
    %old = evm.sload %c0
    %kept = evm.and %old, %high
    %new = evm.or %kept, %caller
    evm.sstore %c0, %new
    evm.stop
  }
  // CHECK: evm.func @get
  // CHECK: %[[FLAG:.*]] = bmg.load @var0_160
  // CHECK-NEXT: evm.return[%[[FLAG]], %c0]
  evm.func @get function 0x00000002 view {
    %c0 = evm.constant 0
    %c160 = evm.constant 160
    %c255 = evm.constant 255
    %slot = evm.sload %c0
    %down = evm.shr %c160, %slot
    %flag = evm.and %down, %c255
    evm.return [%flag, %c0]
  }
}

// -----

// A hash that the optimiser folded is still an entry of its map.
// CHECK-LABEL: evm.contract @Folded
// CHECK-NEXT: bmg.var @var0 value in storage 0 [map] bits 256 at 0
// CHECK-NEXT: evm.func
// CHECK: bmg.store @var0[%caller], %c0
// CHECK: bmg.store @var0[%c0], %caller
evm.contract @Folded {
  evm.func @set function 0x00000001 nonpayable {
    %c0 = evm.constant 0
    %entry0 = evm.constant 0xad3228b676f7d3cd4284a5443f17f1962b36e491b30a40b2405849e597ba5fb5
    %caller = evm.env caller
    %entry = evm.hash(%caller, %c0)
    evm.sstore %entry, %c0
    evm.sstore %entry0, %caller
    evm.stop
  }
}

// -----

// A slot that the caller picks could be any variable's.
// CHECK-LABEL: evm.contract @Wild
// CHECK: bmg.unknown "load from an unknown slot"
// CHECK: bmg.clobber "store to an unknown slot"{{$}}
// CHECK: bmg.clobber "store to an unknown slot" hashed
evm.contract @Wild {
  evm.func @poke function 0x00000001 nonpayable {
    %slot = evm.arg value [0] bits 256
    %old = evm.sload %slot
    evm.sstore %slot, %old
    %hash = evm.keccak [%slot, %slot]
    evm.sstore %hash, %old
    evm.stop
  }
}
