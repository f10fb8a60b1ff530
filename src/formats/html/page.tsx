import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { Polygon } from '../../geometry/polygon.ts';
import type { Language } from '../../i18n/catalog.ts';

const REPORT_STYLE = `
body { font: 14px/1.45 system-ui, sans-serif; color: #1a1b1e; max-width: 1040px; margin: 32px auto; padding: 0 16px }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: 12px 0 }
th, td { padding: 3px 12px; border-bottom: 1px solid #dee2e6; text-align: right }
th:first-child { text-align: left; padding-left: 0 }
tbody th { font-weight: normal }
figure { display: inline-block; margin: 0 12px 12px 0; break-inside: avoid; vertical-align: top }
figcaption { font-size: 12px; overflow-wrap: anywhere }
svg { display: block; max-width: 100%; height: auto; font-size: 12px }
@media print { body { margin: 0 } }`;

/** A self-contained HTML document. React escapes all text. */
export function renderHtmlDocument(title: string, body: ReactNode, language: Language, style: string): string {
  const document = (
    <html lang={language}>
      <head>
        <meta charSet="utf-8" />
        <title>{title}</title>
        <style>{style}</style>
      </head>
      <body>{body}</body>
    </html>
  );
  return `<!doctype html>${renderToStaticMarkup(document)}\n`;
}

/** A report under the heading `title`. */
export function renderHtmlPage(title: string, content: ReactNode, language: Language = 'en'): string {
  const body = (
    <>
      <h1>{title}</h1>
      {content}
    </>
  );
  return renderHtmlDocument(title, body, language, REPORT_STYLE);
}

/** The first row holds the column headings, and each other row starts with its own heading. */
export function Table({ rows: [heading, ...rows] }: { rows: readonly (readonly string[])[] }) {
  return (
    <table>
      <thead>
        <tr>
          {[...heading.entries()].map(([column, text]) => (
            <th key={column}>{text}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...rows.entries()].map(([index, [name, ...cells]]) => (
          <tr key={index}>
            <th>{name}</th>
            {[...cells.entries()].map(([column, text]) => (
              <td key={column}>{text}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export const formatSvgPath = (polygons: readonly Polygon[]) =>
  polygons
    .flat()
    .map((ring) => `M${ring.map(([x, y]) => `${x.toFixed(2)} ${y.toFixed(2)}`).join('L')}Z`)
    .join('');

export const createJpegDataUrl = (bytes: Uint8Array) => `data:image/jpeg;base64,${bytes.toBase64()}`;
