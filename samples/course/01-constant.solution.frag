#version 330 core
uniform float VALUE;
out float result;

void main() {
    result = VALUE;
}
