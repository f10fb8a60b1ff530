import './deliver.css';
import { Text } from '@mantine/core';
import { useEffect, useState } from 'react';
import { PRODUCT_SUFFIXES } from '../../operations/products.ts';
import { useExportSlice } from '../export/export-slice.ts';
import { runOperation } from '../jobs/run-operation.ts';
import { t } from '../language/translate.ts';
import { formatError } from '../notices/notify.ts';
import { useSurvey } from '../state/use-survey.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { getDeliverOptions } from './deliver.ts';
import { useDeliverSlice } from './deliver-slice.ts';

const DEBOUNCE_MS = 250;

/** The first sheet of each chosen kind, or else the first chosen report. */
export function SheetPreview({ workspace }: { workspace: Workspace }) {
  const settings = useDeliverSlice();
  const crs = useExportSlice((state) => state.crsByImageId[workspace.imageId]);
  const shift = useSurvey((survey) => survey.settings.datumShift);
  const [preview, setPreview] = useState<{ html?: string; text?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const renderPreview = async () => {
      const options = getDeliverOptions(workspace);
      const suffix = options.products.map((id) => PRODUCT_SUFFIXES[id]).find((name) => name.endsWith('.html'));
      const products = options.products.filter((id) => PRODUCT_SUFFIXES[id] === suffix);
      if (products.length === 0) return { text: t`Choose a document to see its first page.` };
      const { file } = await runOperation(
        'deliver',
        { ...options, products, maxSheetCount: 1 },
        { signal, readImage: workspace.imagery.readWindow },
      );
      return { html: await file.text() };
    };
    const timer = setTimeout(async () => {
      const result = await renderPreview().catch((error) => ({ text: formatError(error) }));
      if (!signal.aborted) setPreview(result);
    }, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [workspace, settings, crs, shift]);
  return (
    <div className="sheet-preview">
      {preview.html ? (
        <iframe title={t`Preview of the documents`} sandbox="" srcDoc={preview.html} />
      ) : (
        <Text size="sm" p="md" className="quiet wrapping">
          {preview.text}
        </Text>
      )}
    </div>
  );
}
