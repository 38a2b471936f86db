// Spreads a point's light over a soft disc. The weight's mean over the square is 1.

flat in vec3 light;
out vec4 colour;

void main()
{
    vec2 offset = 2.0 * gl_PointCoord - 1.0;
    float inside = max(1.0 - dot(offset, offset), 0.0);
    colour = vec4(light * inside * inside * 3.82, 0);
}
