import { Button, Group, Loader, Table, Text } from '@mantine/core';
import { useEffect, useState } from 'react';
import { getCoreCount, startWorker } from '#platform/workers';
import { formatRuntime } from '../../network/runtime/runtime.ts';
import type { GpuCheck } from '../../platform/gpu-check.ts';
import { t } from '../language/translate.ts';
import { formatError } from '../notices/notify.ts';
import { Dialog, ErrorText } from '../ui/Dialog.tsx';
import { deviceChoice } from '../url-options.ts';
import { refreshExpectedRuntime } from './model-slice.ts';
import type { Diagnostics, ModelToolsWorker } from './model-tools.worker.ts';
import modelToolsWorkerUrl from './model-tools.worker.ts?worker&url';

const VERDICT_LABELS = {
  passed: t`GPU`,
  slower: t`CPU: the GPU is slower`,
  disagrees: t`CPU: the GPU’s result differs`,
  failed: t`CPU: the GPU failed`,
};

export function DiagnosticsDialog() {
  const [rerunCount, setRerunCount] = useState(0);
  const [{ diagnostics, error }, setResult] = useState<{ diagnostics?: Diagnostics; error?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const runDiagnostics = async () => {
      await using worker = startWorker<ModelToolsWorker>(modelToolsWorkerUrl, controller.signal);
      setResult({ diagnostics: await worker.call((api) => api.runDiagnostics(deviceChoice, rerunCount > 0)) });
      await refreshExpectedRuntime();
    };
    setResult({});
    runDiagnostics().catch((cause) => controller.signal.aborted || setResult({ error: formatError(cause) }));
    return () => controller.abort();
  }, [rerunCount]);
  return (
    <Dialog title={t`Diagnostics`} size="xl">
      {diagnostics && <DiagnosticsReport diagnostics={diagnostics} />}
      {!diagnostics && !error && (
        <Group role="status">
          <Loader size="sm" /> {t`Comparing the GPU with the CPU…`}
        </Group>
      )}
      <ErrorText text={error} />
      {diagnostics?.gpu && (
        <Button variant="default" ml="auto" onClick={() => setRerunCount(rerunCount + 1)}>{t`Check again`}</Button>
      )}
    </Dialog>
  );
}

function DiagnosticsReport({ diagnostics: { gpu, cpu, network, shadows } }: { diagnostics: Diagnostics }) {
  return (
    <>
      <Text size="sm">{formatRuntime(cpu, getCoreCount())}</Text>
      {cpu.kind !== 'loopback' && (
        <Text size="sm" className="quiet">{t`With “npm start” on this computer, the CPU runs models faster.`}</Text>
      )}
      <Text size="sm">{gpu ? formatRuntime(gpu, 1) : t`This browser offers no hardware GPU through WebGPU.`}</Text>
      {network && shadows && (
        <Table>
          <Table.Thead>
            <Table.Tr>
              {[t`Test tile`, t`GPU time`, t`CPU time`, t`Largest difference`, t`Runs on`].map((heading) => (
                <Table.Th key={heading}>{heading}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            <CheckRow label={t`Detection`} check={network} />
            <CheckRow label={t`Shadow lifting`} check={shadows} />
          </Table.Tbody>
        </Table>
      )}
    </>
  );
}

function CheckRow({ label, check }: { label: string; check: GpuCheck }) {
  return (
    <Table.Tr>
      <Table.Th scope="row">{label}</Table.Th>
      {check.verdict === 'failed' ? (
        <Table.Td colSpan={3}>{check.detail}</Table.Td>
      ) : (
        <>
          <Table.Td>{check.gpuMilliseconds.toFixed(1)} ms</Table.Td>
          <Table.Td>{check.cpuMilliseconds.toFixed(1)} ms</Table.Td>
          <Table.Td>{(100 * check.relativeError).toFixed(3)}%</Table.Td>
        </>
      )}
      <Table.Td>{VERDICT_LABELS[check.verdict]}</Table.Td>
    </Table.Tr>
  );
}
