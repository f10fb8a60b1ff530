import { Button, Menu } from '@mantine/core';
import { DATASET_FORMATS, type DatasetFormat } from '../../formats/dataset/dataset.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { t } from '../language/translate.ts';
import { runAndReportErrors } from '../notices/notify.ts';
import { FORMAT_LABELS } from '../training-data/format-labels.ts';
import { exportOpenDataset } from './dataset-jobs.ts';
import type { DatasetSession } from './dataset-slice.ts';

export function DatasetExportMenu({ session }: { session: DatasetSession }) {
  const exportAs = (format?: DatasetFormat) => () => {
    closeDialog();
    void runAndReportErrors(() => exportOpenDataset(session, format));
  };
  return (
    <Menu position="top" width="target">
      <Menu.Target>
        <Button size="xs">{t`Export the dataset`}</Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={exportAs()}>{t`Its own files, with my corrections`}</Menu.Item>
        {DATASET_FORMATS.filter((format) => format !== session.layout).map((format) => (
          <Menu.Item key={format} onClick={exportAs(format)}>{t`Converted to ${FORMAT_LABELS[format]}`}</Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
