// RUN: vetsc-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{code must be pairs of hexadecimal digits}}
evm.contract @C {
^bb0:
} attributes {runtime = "0x600"}

// -----

evm.contract @C {
  // expected-error @below {{needs a selector}}
  evm.func @f function view {
    evm.stop
  }
}

// -----

evm.contract @C {
  // expected-error @below {{takes no selector}}
  evm.func @f receive 1 payable {
    evm.stop
  }
}

// -----

evm.contract @C {
  evm.func @f fallback payable {
    %c0 = evm.constant 0
    // expected-error @below {{invalid value for property}}
    // expected-error @below {{a word must fit in 256 bits}}
    %0 = evm.constant 0x10000000000000000000000000000000000000000000000000000000000000000
    evm.stop
  }
}

// -----

evm.contract @C {
  evm.func @f fallback payable {
    %c0 = evm.constant 0
    // expected-error @below {{invalid value for property}}
    // expected-error @below {{unknown opcode "sender"}}
    %0 = evm.env sender
    evm.stop
  }
}

// -----

evm.contract @C {
  evm.func @f fallback payable {
    %c0 = evm.constant 0
    // expected-error @below {{cannot stand for 'gas'}}
    %0 = evm.env gas
    evm.stop
  }
}

// -----

evm.contract @C {
  evm.func @f fallback payable {
    %c0 = evm.constant 0
    // expected-error @below {{needs a subject}}
    %0 = evm.query balance
    evm.stop
  }
}

// -----

evm.contract @C {
  evm.func @f fallback payable {
    %c0 = evm.constant 0
    // expected-error @below {{takes no account}}
    evm.copy mcopy %c0, %c0, %c0 of %c0
    evm.stop
  }
}

// -----

evm.contract @C {
  evm.func @f fallback payable {
    %c0 = evm.constant 0
    // expected-error @below {{cannot stand for 'create'}}
    %0 = evm.call create %c0 gas %c0 value %c0 in[%c0, %c0] out[%c0, %c0]
    evm.stop
  }
}

// -----

evm.contract @C {
  evm.func @f fallback payable {
    %c0 = evm.constant 0
    // expected-error @below {{takes at most four topics}}
    evm.log[%c0, %c0] topics(%c0, %c0, %c0, %c0, %c0)
    evm.stop
  }
}

// -----

evm.contract @C {
  evm.func @f fallback payable {
    %c0 = evm.constant 0
    // expected-error @below {{parts must be dynamic or have 1 to 32 bytes}}
    %0 = evm.hash(%c0 : 33)
    evm.stop
  }
}

// -----

evm.contract @C {
  evm.func @f fallback payable {
    %c0 = evm.constant 0
    // expected-error @below {{must have 1 to 256 bits}}
    %0 = evm.arg value [0] bits 0
    evm.stop
  }
}

// -----

evm.contract @C {
  evm.func @f fallback payable {
    %c0 = evm.constant 0
    // expected-error @below {{@f is not a helper}}
    evm.call_helper @f()
    evm.stop
  }
}

// -----

evm.contract @C {
  evm.helper @h {
  ^bb0(%n: i256):
    // expected-error @below {{must pass 1 arguments}}
    %0 = evm.call_helper @h() -> 1
    evm.leave %n
  }
}

// -----

evm.contract @C {
  evm.helper @h {
  ^bb0(%n: i256):
    // expected-error @below {{must have 1 results}}
    evm.call_helper @h(%n)
    evm.leave %n
  }
}
