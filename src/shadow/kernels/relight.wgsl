// GPU equivalent of relight.ts, which gives the formula. gpu.ts supplies the constants in capitals.

struct Settings {
  origin: vec2f,
  across: vec2f,
  down: vec2f,
  width: f32,
  columns: f32,
  tint: vec3f,
  strength: f32,
}

@group(0) @binding(0) var<storage, read_write> packed: array<u32>;
@group(0) @binding(0) var<storage, read_write> floats: array<vec4f>;
@group(0) @binding(1) var<storage> pixels: array<u32>;
@group(0) @binding(2) var<storage> settings: Settings;
// Slope, offset, depth and ceiling.
@group(0) @binding(3) var<storage> field: array<vec4f>;

// Levels from 0 to 255.
fn relit(i: u32) -> vec4f {
  let width = u32(settings.width);
  let place = settings.origin + settings.across * f32(i % width) + settings.down * f32(i / width);
  let share = fract(place);
  let above = u32(place.y) * u32(settings.columns) + u32(place.x);
  let below = above + u32(settings.columns);
  let here = mix(mix(field[above], field[above + 1], share.x), mix(field[below], field[below + 1], share.x), share.y);

  let colour = unpack4x8unorm(pixels[i]).rgb * 255.0;
  let luminance = log(dot(colour, BRIGHTNESS) + BLACK_OFFSET);
  let fitted = (here.x * luminance + here.y - SHADE_MARGIN) / (1.0 - 2.0 * SHADE_MARGIN);
  let shade = saturate(min(fitted, 1.0 - (luminance - here.w) / max(here.z, 1e-6)));
  let gain = exp(shade * here.z * max(settings.tint, vec3f()));
  let lifted = min(round(colour + (colour + BLACK_OFFSET) * (gain - 1.0) * settings.strength), vec3f(255.0));
  return vec4f(lifted, select(255.0, SHADOW_ALPHA, shade > 0.5));
}

@compute @workgroup_size(WORKGROUP)
fn relight(@builtin(global_invocation_id) id: vec3u) {
  let i = id.y * ROW + id.x;
  if (i < arrayLength(&pixels) && pixels[i] != 0) { packed[i] = pack4x8unorm(relit(i) / 255.0); }
}

// For the network, which reads the result on the device.
@compute @workgroup_size(WORKGROUP)
fn relightToFloats(@builtin(global_invocation_id) id: vec3u) {
  let i = id.y * ROW + id.x;
  if (i < arrayLength(&pixels) && pixels[i] != 0) { floats[i] = relit(i); }
}
