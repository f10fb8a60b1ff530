import { Button, Group, Table, Text, Title } from '@mantine/core';
import { useEffect, useState } from 'react';
import { type CachedPyramid, clearPyramid, listPyramids } from '../../platform/pyramid-storage.ts';
import { t } from '../language/translate.ts';
import { runAndReportErrors } from '../notices/notify.ts';

/** A browser that refuses storage has no cache. */
const listCachedPyramids = () => listPyramids().catch(() => []);

export function PyramidCacheSettings() {
  const [pyramids, setPyramids] = useState<CachedPyramid[]>();
  useEffect(() => void listCachedPyramids().then(setPyramids), []);
  const clearPyramids = (targets: readonly CachedPyramid[]) =>
    runAndReportErrors(async () => {
      await Promise.all(targets.map(({ key }) => clearPyramid(key)));
      setPyramids(await listCachedPyramids());
    });

  return (
    <>
      <Title order={3} size="h6">{t`Cached pyramids`}</Title>
      <Text size="sm">{t`This browser keeps a zoomable copy of each large image, so that it opens at once the next time. Clearing one never touches your buildings.`}</Text>
      {pyramids?.length === 0 && <Text size="sm" className="quiet">{t`Nothing is cached.`}</Text>}
      {pyramids && pyramids.length > 0 && (
        <>
          <Table>
            <Table.Tbody>
              {pyramids.map((pyramid) => (
                <Table.Tr key={pyramid.key}>
                  <Table.Td className="wrapping">{pyramid.imageName}</Table.Td>
                  <Table.Td className="figures">{Math.ceil(pyramid.bytes / 1e6)} MB</Table.Td>
                  <Table.Td className="figures quiet">{t`used ${new Date(pyramid.usedAt).toLocaleDateString()}`}</Table.Td>
                  <Table.Td ta="right">
                    <Button
                      size="compact-sm"
                      variant="subtle"
                      aria-label={t`Clear ${pyramid.imageName}`}
                      onClick={() => clearPyramids([pyramid])}
                    >{t`Clear`}</Button>
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
          <Group justify="end">
            <Button variant="default" onClick={() => clearPyramids(pyramids)}>{t`Clear all`}</Button>
          </Group>
        </>
      )}
    </>
  );
}
