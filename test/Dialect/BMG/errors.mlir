// RUN: vetsc-opt %s --split-input-file --verify-diagnostics

evm.contract @C {
  // expected-error @below {{must have between 1 and 256 bits, all in one slot}}
  bmg.var @v value in storage 0 bits 160 at 104
}

// -----

evm.contract @C {
  // expected-error @below {{cannot be immutable and have keys}}
  bmg.var @v value in immutable 0 [map] bits 256 at 0
}

// -----

evm.contract @C {
  // expected-error @below {{may have a stride only in an array}}
  bmg.var @v value in storage 0 [map * 2] bits 256 at 0
}

// -----

evm.contract @C {
  // expected-error @below {{may be packed only in its last step}}
  bmg.var @v value in storage 0 [array packed 8] bits 16 at 0
}

// -----

evm.contract @C {
  bmg.transition @f receive payable {
    // expected-error @below {{@missing is not a variable}}
    %0 = bmg.load @missing
  }
}

// -----

evm.contract @C {
  bmg.var @v value in storage 0 [map] bits 256 at 0
  bmg.transition @f receive payable {
    %c0 = evm.constant 0
    // expected-error @below {{has 0 keys, but @v takes 1}}
    bmg.store @v, %c0
  }
}

// -----

evm.contract @C {
  bmg.var @v value in storage 0 [map] bits 256 at 0
  bmg.transition @f receive payable {
    %c0 = evm.constant 0
    // expected-error @below {{keys must lead to an array in @v}}
    bmg.clear @v from %c0 to %c0
  }
}

// -----

evm.contract @C {
  bmg.transition @f receive payable {
    // expected-error @below {{must have a callee unless it is a create}}
    %0 = bmg.call static()
  }
}

// -----

evm.contract @C {
  bmg.transition @f receive payable {
    %c0 = evm.constant 0
    // expected-error @below {{must have as many arguments and next values as inits}}
    bmg.loop (%i = %c0) {
      bmg.yield %i, next(), results()
    }
  }
}

// -----

evm.contract @C {
  bmg.transition @f receive payable {
    // expected-error @below {{tags must be among "TP GV CS PV CC EC CP EH"}}
    %0 = evm.env caller {bmg.tags = "XX"}
  }
}
