// GPU equivalent of detect.ts. gpu.ts supplies the constants in capitals.

struct Rule {
  chromaticity: f32,
  brightness: f32,
  darkCluster: f32,
  vegetation: f32,
  threshold: f32,
}

struct Settings {
  centres: array<array<f32, 3>, CLUSTER_COUNT>,
  calibrated: Rule,
  chosen: Rule,
}

@group(0) @binding(0) var<storage, read_write> result: array<vec2f>;
@group(0) @binding(1) var<storage> pixels: array<u32>;
@group(0) @binding(2) var<storage> settings: Settings;
@group(0) @binding(3) var<storage> evidence: array<f32>;

fn toCentre(colour: vec3f, index: u32) -> f32 {
  let centre = settings.centres[index];
  return distance(colour, vec3f(centre[0], centre[1], centre[2]));
}

fn margin(rule: Rule, colour: vec3f) -> f32 {
  let apart = abs(colour.rg / (colour.r + colour.g + colour.b + 1e-6) - colour.rg);
  var darkCluster = rule.darkCluster;
  for (var i = 1u; i < CLUSTER_COUNT; i++) {
    if (toCentre(colour, i) < toCentre(colour, 0)) { darkCluster = 0.0; }
  }
  return rule.chromaticity * (apart.x + apart.y) / 2.0
    + rule.brightness * (dot(colour, BRIGHTNESS) + darkCluster)
    + rule.vegetation * (colour.g - min(colour.r, colour.b))
    - rule.threshold;
}

@compute @workgroup_size(WORKGROUP)
fn detect(@builtin(global_invocation_id) id: vec3u) {
  let i = id.y * ROW + id.x;
  if (i >= arrayLength(&pixels) || pixels[i] == 0) { return; }
  let colour = unpack4x8unorm(pixels[i]).rgb;
  let usual = margin(settings.calibrated, colour);
  let chosen = margin(settings.chosen, colour);
  let bin = vec3u(sqrt(colour * 255.0 * 16.0 + 0.5));
  let learnt = evidence[(bin.r * EVIDENCE_BINS + bin.g) * EVIDENCE_BINS + bin.b];
  let votes = RULE_VOTE * clamp(usual / RULE_MARGIN, -1.0, 1.0) + USER_VOTE * (chosen - usual);
  result[i] = vec2f(learnt + votes, f32(chosen > 0.0));
}
