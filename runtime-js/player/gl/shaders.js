// All programs draw quads that they read from a texture of numbers, so that any stretch of a draw
// list is one call with no buffers to bind. Colours are premultiplied by their alpha.

/** Texels in a row of that texture. */
export const ROW = 1024;

const HEADER = `#version 300 es
precision highp float;
precision highp int;
`;

const VERTEX = `${HEADER}
uniform highp sampler2D numbers;
uniform int first;
uniform vec2 stage;
uniform float density; // Pixels for each stage unit.

vec4 field(int stride, int index) {
  int at = first + gl_VertexID / 6 * stride + index;
  return texelFetch(numbers, ivec2(at % ${ROW}, at / ${ROW}), 0);
}

vec2 corner() {
  int index = gl_VertexID % 6;
  index -= index / 3 * 2;
  return vec2(index & 1, index >> 1);
}

void place(vec2 point) {
  gl_Position = vec4(2. * point / stage, 0, 1);
}`;

export const LINE = [
  `${VERTEX}
out vec2 pixel; // Along the line from its start, and across it.
flat out vec3 shape; // Its length, its radius and the side of a square that is shaded as one.
flat out vec2 along;
flat out vec4 ink;

void main() {
  vec4 ends = field(2, 0), pen = field(2, 1);
  // Scratch centres these two widths on its pixels.
  vec2 start = ends.xy + (pen.x == 1. || pen.x == 3. ? .5 : 0.);
  float span = length(ends.zw);
  along = span > 1e-4 ? ends.zw / span : vec2(1, 0);
  // Pictures are made of small dots and of thin level or upright lines, so those keep Scratch's pixels.
  bool isRaster = pen.x <= 3. && min(abs(ends.z), abs(ends.w)) < 1e-4;
  shape = vec3(span * density, .5 * pen.x * density, isRaster ? density : 1.);
  float reach = shape.y + shape.z;
  pixel = mix(vec2(-reach), vec2(shape.x + reach, reach), corner());
  place(start + mat2(along, -along.y, along.x) * pixel / density);
  ink = vec4(vec3(ivec3(pen.y) >> ivec3(16, 8, 0) & 255) / 255., 1) * pen.z;
}`,
  `${HEADER}
in vec2 pixel;
flat in vec3 shape;
flat in vec2 along;
flat in vec4 ink;
out vec4 color;

void main() {
  vec2 toMiddle = (floor(gl_FragCoord.xy / shape.z) + .5) * shape.z - gl_FragCoord.xy;
  vec2 at = pixel + toMiddle * mat2(along, -along.y, along.x);
  float gap = length(at - vec2(clamp(at.x, 0., shape.x), 0));
  color = ink * clamp((shape.y - gap) / shape.z + .5, 0., 1.);
}`,
];

const IMAGE_VERTEX = `${VERTEX}
out vec2 spot;
flat out vec2 size, rim;
flat out vec4 bend;
flat out vec3 tint;

void main() {
  vec4 frame = field(4, 0), edges = field(4, 1);
  size = frame.zw;
  bend = field(4, 2);
  tint = field(4, 3).xyz;
  // A slanted image gets a rim of one pixel, in which its edge fades.
  bool slants = abs(edges.x * edges.y) > 1e-3;
  rim = slants ? 1. / density / vec2(length(edges.xy), length(edges.zw)) : vec2(0);
  spot = mix(-rim, 1. + rim, corner());
  place(frame.xy + mat2(edges) * spot);
}`;

/** @param {string} paint GLSL that sets `color`. */
const imageFragment = (paint) => `${HEADER}
uniform sampler2D image;
in vec2 spot;
flat in vec2 size, rim;
flat in vec4 bend; // Fisheye, whirl, pixelate and mosaic, as the blocks set them.
flat in vec3 tint; // Colour, brightness and ghost.
out vec4 color;

vec3 turnHue(vec3 rgb, float turns) {
  float high = max(rgb.r, max(rgb.g, rgb.b)), range = high - min(rgb.r, min(rgb.g, rgb.b));
  float sixths = 0.;
  // Scratch gives black and grey a little red first, so that the effect shows on them.
  if (high < .055) high = range = .055;
  else if (range < .09 * high) range = .09 * high;
  else if (high == rgb.r) sixths = (rgb.g - rgb.b) / range;
  else if (high == rgb.g) sixths = (rgb.b - rgb.r) / range + 2.;
  else sixths = (rgb.r - rgb.g) / range + 4.;
  vec3 phase = mod(vec3(5, 3, 1) + sixths + 6. * turns, 6.);
  return high - range * clamp(min(phase, 4. - phase), 0., 1.);
}

void main() {
  ${paint}
  color *= 1. - tint.z / 100.;
  if (rim.x > 0.) {
    vec2 cover = clamp(min(spot, 1. - spot) / rim + .5, 0., 1.);
    color *= cover.x * cover.y;
  }
}`;

/** For an image with no effect but ghost. The bias keeps a bitmap that is shrunk crisp. */
export const PLAIN_IMAGE = [IMAGE_VERTEX, imageFragment("color = texture(image, spot, -.5);")];

/** The fine picture may differ from the exact one only as far as that changes round about. */
export const PEN_LAYER = [
  IMAGE_VERTEX,
  `${HEADER}
uniform sampler2D image, exact;
in vec2 spot;
flat in vec2 size;
out vec4 color;

void main() {
  vec2 unit = 1. / size;
  vec4 here = texture(exact, spot),
    a = texture(exact, spot + vec2(unit.x, 0)), b = texture(exact, spot - vec2(unit.x, 0)),
    c = texture(exact, spot + vec2(0, unit.y)), d = texture(exact, spot - vec2(0, unit.y));
  vec4 range = max(here, max(max(a, b), max(c, d))) - min(here, min(min(a, b), min(c, d)));
  color = clamp(texture(image, spot), here - 2. * range, here + 2. * range);
}`,
];

export const IMAGE_WITH_EFFECTS = [
  IMAGE_VERTEX,
  imageFragment(`
  float copies = clamp(floor(abs(bend.w) / 10. + 1.5), 1., 512.);
  vec2 at = copies > 1. ? fract(spot * copies) : spot;
  if (bend.z != 0.) {
    vec2 cell = abs(bend.z) / 10. / size;
    at = (floor(at / cell) + .5) * cell;
  }
  at = 2. * at - 1.;
  // Whirl and fisheye work within the ellipse that fits the image.
  float radius = length(at);
  if (radius > 0. && radius < 1.) {
    float angle = radians(bend.y) * (1. - radius) * (1. - radius);
    at = cos(angle) * at + sin(angle) * vec2(-at.y, at.x);
    at *= pow(radius, max(bend.x / 100., -1.));
  }
  color = textureGrad(image, at / 2. + .5, dFdx(spot) * copies * .7, dFdy(spot) * copies * .7);
  if (color.a > 0.) {
    vec3 rgb = min(color.rgb / color.a, 1.);
    if (tint.x != 0.) rgb = turnHue(rgb, fract(tint.x / 200.));
    color.rgb = clamp(rgb + tint.y / 100., 0., 1.) * color.a;
  }`),
];
