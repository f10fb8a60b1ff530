// Cache Storage is the one simple store that both pages and workers can use.
const openCache = () => caches.open('rooftrace-device-checks');
const toRequestUrl = (key: string) => `/${encodeURIComponent(key)}`;

export async function readDeviceRecord(key: string): Promise<unknown> {
  return (await (await openCache()).match(toRequestUrl(key)))?.json();
}

export async function writeDeviceRecord(key: string, record: object): Promise<void> {
  await (await openCache()).put(toRequestUrl(key), Response.json(record));
}
