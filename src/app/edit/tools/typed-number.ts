/** The text of a number being typed after `key`, or undefined if `key` is not part of a number. */
export function appendKey(text: string, key: string): string | undefined {
  if (key === 'Backspace') return text.slice(0, -1);
  return /^[\d.,]$/.test(key) ? (`${text}${key.replace(',', '.')}`.match(/^\d{0,5}(\.\d*)?/)?.[0] ?? '') : undefined;
}
