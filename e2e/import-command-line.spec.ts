import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import iconv from 'iconv-lite';
import { zipFiles } from '../src/formats/file-sink.ts';
import { expect, ROOFTRACE, test } from './support/test.ts';

const RING = '114,30 114.0001,30 114.0001,30.0001 114,30.0001 114,30';
const formatPlacemark = (name, ring = RING) =>
  `<Placemark><name>${name}</name><Polygon><outerBoundaryIs><LinearRing><coordinates>${ring}</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>`;
const formatFolder = (name, content) => `<Folder><name>${name}</name>${content}</Folder>`;

/** Runs `convert` with the JavaScript heap capped, and returns its output and its peak resident memory. */
async function convertUnderMemoryCap(inputPath, heapMegabytes) {
  const reportPeak = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';
  const args = [
    `--max-old-space-size=${heapMegabytes}`,
    '--import',
    reportPeak,
    ROOFTRACE,
    'convert',
    inputPath,
    '-o',
    `${inputPath}.csv`,
  ];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args).catch((error) => error);
  return { output: stdout + stderr, peakMegabytes: Number(/\d+(?=\n$)/.exec(stdout)) / 1024 };
}

test('the flags choose the encoding, the layer and the axis order', async ({ rooftrace, save }) => {
  const swappedRing = RING.replace(/([\d.]+),([\d.]+)/g, '$2,$1');
  const kml = `<kml>${formatFolder('一组', formatPlacemark('张三', swappedRing))}${formatFolder('二组', formatPlacemark('李四', swappedRing))}</kml>`;
  const path = await save('a.kml', iconv.encode(kml, 'gbk'));
  const convert = (...flags) => rooftrace('convert', path, '-o', `${path}.csv`, ...flags);
  expect(await convert()).toMatchObject({ code: 1, stderr: expect.stringContaining('--input-encoding') });
  expect((await convert('--input-encoding', 'gbk', '--layer', '三组')).stderr).toContain('一组, 二组');
  expect((await convert('--input-encoding', 'gbk', '--layer', '二组')).stderr).toContain('--axis-order yx');
  expect((await convert('--input-encoding', 'gbk', '--layer', '二组', '--axis-order', 'yx')).code).toBe(0);
  expect(readFileSync(`${path}.csv`, 'utf8').trim().split('\n').slice(1)).toEqual([
    expect.stringMatching(/^李四,106\.9\d,.*\(114\.0+ 30\.0+;/),
  ]);
});

test('a KML file larger than the heap is streamed', async ({ save }) => {
  const style = `<Style>${'<LineStyle><width>2</width></LineStyle>'.repeat(10)}</Style>${' '.repeat(16_000)}`;
  const placemark = formatPlacemark('a name that is long enough to be a substring').replace(
    '<Polygon>',
    `${style}<Polygon>`,
  );
  const path = await save('large.kml', `<kml><Document>${placemark.repeat(5000)}</Document></kml>`);
  expect((await convertUnderMemoryCap(path, 64)).output).toContain('Wrote 5000 features');
});

test('a zip that would unpack past the limit is refused before it is unpacked', async ({ save }) => {
  const bytes = Buffer.from(await (await zipFiles([['a.geojson', new Blob([' '.repeat(1e6)])]])).arrayBuffer());
  bytes.writeUInt32LE(900e6, bytes.indexOf('PK\x01\x02') + 24);
  const { output, peakMegabytes } = await convertUnderMemoryCap(await save('large.zip', bytes), 64);
  expect(output).toContain('exceeds the limit of 500 MB when unpacked');
  expect(peakMegabytes).toBeLessThan(250);
});
