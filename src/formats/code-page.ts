import iconv from 'iconv-lite';

export type CodePage = 874 | 932 | 936 | 949 | 950 | 1250 | 1251 | 1252 | 1253 | 1254 | 1255 | 1256 | 1257;

export const encodeInCodePage = (text: string, codePage: CodePage) =>
  iconv.encode(text, `cp${codePage}`) as Uint8Array<ArrayBuffer>;

const encodableByCodePage = new Map<CodePage, Map<string, boolean>>();

/** The first character of `text` that the code page lacks. The encoder would replace it with a question mark. */
export function findUnencodableCharacter(text: string, codePage: CodePage): string | undefined {
  const isEncodable = encodableByCodePage.getOrInsertComputed(codePage, () => new Map());
  const survivesRoundTrip = (character: string) =>
    iconv.decode(encodeInCodePage(character, codePage), `cp${codePage}`) === character;
  return text.match(/\P{ASCII}/gu)?.find((character) => !isEncodable.getOrInsertComputed(character, survivesRoundTrip));
}
