// Turns summed light into colours, as film would: with a glow, and white where there is most.

uniform sampler2D light;
uniform vec3 background;
out vec4 colour;

// A ring of taps hides the square shape of a mipmap's texels.
vec3 blurred(vec2 at, float level)
{
    vec2 reach = 0.9 * exp2(level) / vec2(textureSize(light, 0));
    vec3 sum = vec3(0);
    for (float turn = 0.0; turn < 6.0; turn++)
        sum += textureLod(light, at + reach * vec2(cos(1.047 * turn), sin(1.047 * turn)), level).rgb;
    return sum / 6.0;
}

void main()
{
    vec2 at = gl_FragCoord.xy / vec2(textureSize(light, 0));
    vec3 sum = texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb;
    sum += 0.12 * blurred(at, 2.0) + 0.08 * blurred(at, 4.0);

    float peak = max(sum.r, max(sum.g, sum.b));
    vec3 hue = mix(sum / max(peak, 1e-9), vec3(1), peak * peak / (peak * peak + 40.0));
    vec3 shown = hue * peak / (peak + 0.7);
    colour = vec4(pow(background + shown * (1.0 - background), vec3(1.0 / 2.2)), 1);
}
