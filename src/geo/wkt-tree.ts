/** One `KEYWORD[…]` of WKT 1 or WKT 2. */
export interface WktNode {
  /** In upper case. */
  readonly keyword: string;
  /** Quoted strings, numbers and enumerations, in order, as text. */
  readonly values: string[];
  readonly children: WktNode[];
  /** Source text of the node. */
  text: string;
}

const TOKEN = /"((?:[^"]|"")*)"|(\w+)\s*[[(]|([\])])|[^\s,"[\]()]+/g;
const MAX_DEPTH = 32;

/** Returns the top-level nodes of `wkt`, or none if its brackets are unbalanced. */
export function parseWktTree(wkt: string): WktNode[] {
  const root: WktNode = { keyword: '', values: [], children: [], text: wkt };
  const stack = [{ node: root, start: 0 }];
  for (const { 0: token, 1: quoted, 2: keyword, 3: closing, index } of wkt.matchAll(TOKEN)) {
    const { node, start } = stack[stack.length - 1];
    if (keyword) {
      const child = { keyword: keyword.toUpperCase(), values: [], children: [], text: '' };
      node.children.push(child);
      if (stack.push({ node: child, start: index }) > MAX_DEPTH) return [];
    } else if (closing) {
      if (node === root) return [];
      node.text = wkt.slice(start, index + 1);
      stack.pop();
    } else node.values.push(quoted ?? token);
  }
  return stack.length === 1 ? root.children : [];
}

export const listChildren = (node: WktNode | undefined, keyword: RegExp) =>
  node?.children.filter((child) => keyword.test(child.keyword)) ?? [];

/** Depth-first search of `nodes` and their descendants. */
export function findNode(nodes: readonly WktNode[], keyword: RegExp): WktNode | undefined {
  for (const node of nodes) {
    const found = keyword.test(node.keyword) ? node : findNode(node.children, keyword);
    if (found) return found;
  }
  return undefined;
}

/** Makes the spellings of EPSG, GDAL and Esri comparable: `Scale_Factor` and `scale factor` give `scalefactor`. */
export const normalizeName = (name: string) => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
