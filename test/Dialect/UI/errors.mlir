// RUN: vetsc-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{must promise one of the actions that it reads as}}
ui.widget "Bid" at "a.html" : 1 near [] reads [] promises "auction.bid" {}

// -----

// expected-error @below {{must promise an action to have inferred it}}
ui.widget "OK" at "a.html" : 1 near [] reads [] inferred {}

// -----

ui.widget "Bid" at "a.html" : 1 near [] reads [] {
  // expected-error @below {{must say 'holds', 'violated' or 'unknown'}}
  ui.verdict "ui.wired" "fine"
}

// -----

ui.widget "Bid" at "a.html" : 1 near [] reads [] {
  // expected-error @below {{must give a reason unless the rule holds}}
  ui.verdict "ui.wired" "violated"
}
