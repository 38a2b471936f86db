// Places one point, and gives it its share of the light.

layout(location = 0) in vec4 point; // a missing z is 0
uniform vec4 eye[3];                // rows, to the camera's right, up and ahead
uniform vec2 zoom;
uniform vec2 range; // the first value of the ramp, and one over its span
uniform vec3 ramp[17];
uniform vec3 exposure; // a point's size and light, and the distance at which they hold
flat out vec3 light;

const float NEAREST = 0.01;

vec3 colour_of(float value)
{
    if (range.y == 0.0)
        return ramp[0];
    if (isnan(value))
        return vec3(1, 0, 1);
    float place = clamp((value - range.x) * range.y, 0.0, 1.0) * 16.0;
    int stop = min(int(place), 15);
    vec3 colour = mix(ramp[stop], ramp[stop + 1], place - float(stop));
    // The dark end of a map must still be seen against the dark.
    return (colour + 0.002) / min(4.0 * max(colour.r, max(colour.g, colour.b)) + 0.008, 1.0);
}

void main()
{
    vec4 position = vec4(point.xyz, 1);
    vec3 seen = vec3(dot(eye[0], position), dot(eye[1], position), dot(eye[2], position));
    gl_Position = vec4(seen.xy * zoom, seen.z - 2.0 * NEAREST, seen.z);

    float nearness = min(exposure.z / max(seen.z, NEAREST), 3.0);
    gl_PointSize = max(exposure.x * nearness, 2.0);
    light = colour_of(point.w) * exposure.y * nearness * nearness / (gl_PointSize * gl_PointSize);
}
