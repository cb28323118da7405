//! title  A constant
//! param  R = 4
//! param  C = 6
//! param  VALUE = 2.5
//! output R, C
//! check  VALUE
//! trial  R=7, C=3, VALUE=-4.0
//! trial  R=1, C=13, VALUE=0.125
//! hint   Whatever `result` holds when `main` ends is the value of the cell.
//! hint   The header sets the uniform `VALUE`. Marking changes it, so typing 2.5 will not do.
#version 330 core
uniform float VALUE;
out float result;

void main() {
    result = 0.0;
}
