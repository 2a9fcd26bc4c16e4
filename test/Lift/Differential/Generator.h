//===- Generator.h - Random programs --------------------------------------===//

#ifndef VETSC_TEST_LIFT_DIFFERENTIAL_GENERATOR_H
#define VETSC_TEST_LIFT_DIFFERENTIAL_GENERATOR_H

#include "lib/EVM/Bytes.h"

namespace vetsc::test {

/// Runtime code that computes on a few words of storage, with the operands that
/// the simplifier has rules for, and with jumps that follow no structure.
Bytes generateProgram(unsigned seed);

} // namespace vetsc::test

#endif // VETSC_TEST_LIFT_DIFFERENTIAL_GENERATOR_H
