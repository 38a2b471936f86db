// Draws a picture that lies in a buffer (FROM_BUFFER) or in a texture. A buffer texture cannot
// filter, so both are filtered here, which also makes them agree to the last bit.

uniform ivec2 size;
uniform vec2 corner; // a pixel of the framebuffer,
uniform vec2 start;  // the place in the picture that it shows,
uniform vec2 stride; // and how far that moves for each pixel
uniform float least_alpha;
out vec4 colour;

#if FROM_BUFFER
uniform samplerBuffer picture;
#else
uniform sampler2D picture;
#endif

vec4 fetch(vec2 at)
{
    ivec2 texel = clamp(ivec2(at), ivec2(0), size - 1);
#if FROM_BUFFER
    return texelFetch(picture, texel.y * size.x + texel.x);
#else
    return texelFetch(picture, texel, 0);
#endif
}

vec4 nearest(vec2 at)
{
    return fetch(at);
}

vec4 bilinear(vec2 at)
{
    vec2 low = floor(at - 0.5), weight = at - 0.5 - low;
    vec4 above = mix(fetch(low), fetch(low + vec2(1, 0)), weight.x);
    vec4 below = mix(fetch(low + vec2(0, 1)), fetch(low + vec2(1, 1)), weight.x);
    return mix(above, below, weight.y);
}

// The mean of the texels under one pixel, or of 4 x 4 of them.
vec4 box(vec2 at)
{
    vec2 taps = clamp(ceil(abs(stride)), 1.0, 4.0);
    vec4 sum = vec4(0);
    for (float y = 0.5; y < taps.y; y++)
        for (float x = 0.5; x < taps.x; x++)
            sum += fetch(at + (vec2(x, y) / taps - 0.5) * stride);
    return sum / (taps.x * taps.y);
}

void main()
{
    colour = FILTER(start + (gl_FragCoord.xy - corner) * stride);
    colour.a = max(colour.a, least_alpha);
}
