import { getGreenness, type LogColourImage } from '../log-colour.ts';

const MIN_M2 = 0.6;
/** The paper drops the scattered shadows of vegetation. */
const MIN_GREEN_M2 = 5;
const GREENNESS_THRESHOLD = 0.05;
/** Minimum shadow-edge votes per unit of a component's perimeter. */
const MIN_EDGE_FRACTION = 0.4;

/**
 * Clears connected components of shade that are too small. Given `edges`, it also clears those whose perimeter has too
 * few shadow edges: they are dark objects in the sun.
 */
export function removeSpuriousComponents(
  shade: Float32Array,
  { width, red, blue, valid }: LogColourImage,
  cellArea: number,
  edges?: Float32Array,
): void {
  const visited = new Uint8Array(shade.length);
  const component = new Int32Array(shade.length);
  const steps = Int32Array.of(-width, -1, 1, width);
  for (let start = 0; start < shade.length; start++) {
    if (visited[start] || shade[start] === 0) continue;
    let [size, area, green, perimeter, votes] = [1, 0, 0, 0, 0];
    component[0] = start;
    visited[start] = 1;
    for (let next = 0; next < size; next++) {
      const cell = component[next];
      area += shade[cell] * cellArea;
      green += getGreenness(red[cell], blue[cell]);
      votes += edges ? edges[cell] : Infinity;
      for (let side = 0; side < 4; side++) {
        const neighbour = cell + steps[side];
        if (neighbour < 0 || neighbour >= shade.length || visited[neighbour]) continue;
        if (shade[neighbour] === 0) perimeter += valid[neighbour];
        else {
          visited[neighbour] = 1;
          component[size++] = neighbour;
        }
      }
    }
    const isSmall = area < (green / size > GREENNESS_THRESHOLD ? MIN_GREEN_M2 : MIN_M2);
    if (isSmall || votes < MIN_EDGE_FRACTION * perimeter) for (let i = 0; i < size; i++) shade[component[i]] = 0;
  }
}
