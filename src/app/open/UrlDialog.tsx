import { Button, Group, TextInput } from '@mantine/core';
import { useState } from 'react';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { t } from '../language/translate.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { openUrl } from './open-image.ts';

export function UrlDialog() {
  const [address, setAddress] = useState('');
  const submit = () => {
    closeDialog();
    void openUrl(address.trim());
  };
  return (
    <Dialog title={t`Open from a web address`} onSubmit={submit}>
      <TextInput
        label={t`Address of a Cloud Optimized GeoTIFF`}
        description={t`Only the parts that you look at or detect in are fetched`}
        placeholder="https://"
        type="url"
        value={address}
        onChange={({ currentTarget }) => setAddress(currentTarget.value)}
        required
        data-autofocus
      />
      <Group justify="end">
        <Button type="submit">{t`Open the image`}</Button>
      </Group>
    </Dialog>
  );
}
