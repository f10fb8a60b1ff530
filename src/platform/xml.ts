import { SaxesParser } from 'saxes';

export interface XmlElement {
  /** The local name, without a namespace prefix. */
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: XmlElement[];
  /** The element's own text and CDATA, untrimmed. */
  text: string;
}

/** Receives each complete element. Returning true detaches it from the tree, which bounds memory in a large document. */
type ElementConsumer = (element: XmlElement, ancestors: readonly XmlElement[]) => boolean;

/** An incremental parser that throws on malformed XML. It ignores namespaces, since many files leave prefixes undeclared. */
export function createXmlParser(consumeElement?: ElementConsumer) {
  const parser = new SaxesParser();
  const document: XmlElement = { name: '', attributes: {}, children: [], text: '' };
  const stack = [document];
  let hasStarted = false;
  const appendText = (text: string) => {
    stack[stack.length - 1].text += text;
  };
  parser.on('text', appendText);
  parser.on('cdata', appendText);
  parser.on('opentag', ({ name, attributes }) => {
    stack.push({ name: name.slice(name.indexOf(':') + 1), attributes, children: [], text: '' });
  });
  parser.on('closetag', () => {
    const element = stack.pop() as XmlElement;
    if (!consumeElement?.(element, stack)) stack[stack.length - 1].children.push(element);
  });
  return {
    write(chunk: string): void {
      // Editors and templates leave blank lines before the XML declaration.
      const text = hasStarted ? chunk : chunk.trimStart();
      hasStarted ||= text !== '';
      parser.write(text);
    },
    /** Returns the root element. */
    close(): XmlElement {
      parser.close();
      return document.children[0];
    },
  };
}

export function parseXml(text: string): XmlElement {
  const parser = createXmlParser();
  parser.write(text);
  return parser.close();
}

/** The first element at a path of child names. */
export const findChild = (element: XmlElement | undefined, ...path: string[]): XmlElement | undefined =>
  path.reduce((parent, name) => parent?.children.find((child) => child.name === name), element);

/** In document order. A matching element is not searched further. */
export const findDescendants = (element: XmlElement, name: string): XmlElement[] =>
  element.children.flatMap((child) => (child.name === name ? [child] : findDescendants(child, name)));

export const getChildText = (element: XmlElement | undefined, ...path: string[]) =>
  findChild(element, ...path)?.text.trim();

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** Matches the characters that XML 1.0 cannot hold, even as references. */
export const INVALID_XML_CHARACTERS = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** For text and attribute values. Whitespace controls become references, because a parser would normalise them. */
export const escapeXml = (text: string) =>
  text.replace(/[&<>"\t\n\r]/g, (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`);

type XmlContent = string | number | XmlContent[] | { readonly [elementName: string]: XmlContent };

/** Serialises nested objects as elements. An array repeats its element. Invalid characters are omitted. */
export function formatXml(content: XmlContent, indent = ''): string {
  if (typeof content !== 'object') return escapeXml(String(content).replace(INVALID_XML_CHARACTERS, ''));
  return Object.entries(content)
    .flatMap(([name, value]) =>
      (Array.isArray(value) ? value : [value]).map((item) => {
        const text = formatXml(item, `${indent}  `);
        return `${indent}<${name}>${typeof item === 'object' ? `\n${text}${indent}` : text}</${name}>\n`;
      }),
    )
    .join('');
}
