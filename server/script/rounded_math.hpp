// Makes sin, exp, pow and their like give the same results on every machine.
#pragma once

namespace patina {

// A program that calls this has those functions in place of the C library's.
void prepare_rounded_math();

// `atan2` itself stays the library's, as the engine rounds its many calls to hundredths of a
// degree.
double rounded_atan2(double y, double x);

}  // namespace patina
