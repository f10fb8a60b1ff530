import { Button, CloseButton, Group, Text, TextInput } from '@mantine/core';
import { t } from '../language/translate.ts';
import { runAndReportErrors } from '../notices/notify.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { downloadBlob } from '../ui/files.ts';
import { deleteUserModel, saveUserModel, type UserModel, useUserModels } from './user-models.ts';

export function downloadModel({ name, files, form }: UserModel): void {
  for (const file of files) downloadBlob(file, form ? file.name : `${name}.safetensors`);
}

export function ModelsDialog() {
  const models = useUserModels();
  const confirmDeletion = (model: UserModel) =>
    confirm(t`Delete “${model.name}” from this browser?`) && runAndReportErrors(() => deleteUserModel(model));
  return (
    <Dialog title={t`Your models`} size="lg">
      <Text size="sm">{t`This browser keeps them for every image. A saved file also works on the command line.`}</Text>
      {models
        .toSorted((a, b) => a.id.localeCompare(b.id))
        .map((model) => (
          <Group key={model.id} gap="xs" wrap="nowrap">
            <TextInput
              flex={1}
              aria-label={t`Name`}
              defaultValue={model.name}
              onBlur={({ currentTarget: { value } }) => value.trim() && saveUserModel({ ...model, name: value.trim() })}
            />
            <Button variant="default" onClick={() => downloadModel(model)}>{t`Save as a file`}</Button>
            <CloseButton aria-label={t`Remove ${model.name}`} onClick={() => confirmDeletion(model)} />
          </Group>
        ))}
    </Dialog>
  );
}
