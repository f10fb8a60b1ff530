import { Button, CloseButton, Grid, Group, Stack, Text } from '@mantine/core';
import { useRef, useState } from 'react';
import type { Edit } from '../../survey/edit.ts';
import { addClass, addField, removeClass, removeField, renameClass, updateFields } from '../../survey/edits/schema.ts';
import { applyChineseTemplate } from '../../survey/edits/template.ts';
import { SURVEY_HISTORY_PROPS } from '../commands/keyboard.ts';
import { t, translateName } from '../language/translate.ts';
import { formatError } from '../notices/notify.ts';
import { useSurvey } from '../state/use-survey.ts';
import { Dialog, ErrorText } from '../ui/Dialog.tsx';
import type { Workspace } from '../workspace/workspace.ts';
import { FieldRow } from './FieldRow.tsx';
import { NameInput } from './NameInput.tsx';

export function ClassesDialog({ workspace: { survey, history } }: { workspace: Workspace }) {
  const { classes, fields } = useSurvey(({ settings }) => settings);
  const [errorText, setErrorText] = useState<string>();
  const colourUndoGroup = useRef({});
  const commit = (createEdit: () => Edit) => {
    try {
      history.commit(createEdit());
      setErrorText(undefined);
    } catch (error) {
      setErrorText(formatError(error));
    }
  };
  const setColour = (index: number, colour: string) =>
    history.commit(
      { settings: { classes: classes.with(index, { ...classes[index], colour }) } },
      colourUndoGroup.current,
    );

  return (
    <Dialog title={t`Classes and fields`} size={820} {...SURVEY_HISTORY_PROPS}>
      <Grid>
        <Grid.Col span={{ base: 12, sm: 4 }}>
          <Stack gap="xs">
            <Text fw={600} size="sm">{t`Classes`}</Text>
            {classes.map(({ id, name, colour }, i) => (
              <Group key={id} gap="xs" wrap="nowrap">
                <input
                  type="color"
                  aria-label={t`Colour of ${name}`}
                  value={colour}
                  onChange={({ currentTarget }) => setColour(i, currentTarget.value)}
                />
                <NameInput
                  flex={1}
                  aria-label={t`Name of class ${i + 1}`}
                  value={translateName(name)}
                  onCommit={(newName) => commit(() => renameClass(survey, name, newName))}
                />
                <CloseButton
                  aria-label={t`Remove ${name}`}
                  disabled={classes.length === 1}
                  onClick={() => commit(() => removeClass(survey, name))}
                />
              </Group>
            ))}
            <NameInput
              aria-label={t`New class`}
              placeholder={t`New class`}
              onCommit={(name) => commit(() => addClass(survey, name))}
            />
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, sm: 8 }}>
          <Stack gap="xs">
            <Text fw={600} size="sm">{t`Fields`}</Text>
            {fields.map((field) => (
              <FieldRow
                key={field.id}
                field={field}
                onChange={(change) => commit(() => updateFields(survey, [{ ...field, ...change }]))}
                onRemove={() => commit(() => removeField(survey, field.name))}
              />
            ))}
            <NameInput
              aria-label={t`New field`}
              placeholder={t`New field`}
              onCommit={(name) => commit(() => addField(survey, name))}
            />
            <Button size="xs" variant="default" onClick={() => commit(() => applyChineseTemplate(survey))}>
              {t`Add the fields of a Chinese homestead survey`}
            </Button>
          </Stack>
        </Grid.Col>
      </Grid>
      <ErrorText text={errorText} />
      <Text size="xs" className="quiet">
        {t`A removed class’s buildings go to the first class, and a removed field’s values go with it. Undo brings either back.`}
      </Text>
    </Dialog>
  );
}
