// RUN: vetsc-opt %s | vetsc-opt | FileCheck %s

// CHECK: ui.front_end "app" topics ["auction"]
ui.front_end "app" topics ["auction"]

// CHECK: ui.widget "Confirm" at "Lot.vue" : 41 near ["End date"] reads ["auction.create"] promises "auction.create" inferred {
ui.widget "Confirm" at "Lot.vue" : 41 near ["End date"]
    reads ["auction.create"] promises "auction.create" inferred {
  // CHECK-NEXT: ui.call "createLot" on "Auction" selector "0x1e4f2c3a" with_ether {
  ui.call "createLot" on "Auction" selector "0x1e4f2c3a" with_ether {
    // CHECK-NEXT: ui.field "End date" feeds 1 means "deadline"
    ui.field "End date" feeds 1 means "deadline"
  }
  // CHECK: ui.call "" on "Auction" selector "receive"{{$}}
  ui.call "" on "Auction" selector "receive"
  // CHECK-NEXT: ui.verdict "ui.wired" "holds"
  ui.verdict "ui.wired" "holds"
}

// CHECK: ui.gap "placeBid" at "Lot.vue" : 12 because "it is not defined"
ui.gap "placeBid" at "Lot.vue" : 12 because "it is not defined"
