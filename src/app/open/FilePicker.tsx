import type { ChangeEvent } from 'react';
import { t } from '../language/translate.ts';
import { readHandleSelection, readInputSelection } from './file-selection.ts';
import { openSelection } from './open-selection.ts';

const [FILE_INPUT_ID, DIRECTORY_INPUT_ID] = ['orthophoto-files', 'orthophoto-folder'];

// Handles let a recent survey find its image again. A browser without the File System Access API uses the inputs.

export function pickFiles(): void {
  if ('showOpenFilePicker' in window)
    void openSelection(showOpenFilePicker({ multiple: true }).then(readHandleSelection));
  else document.getElementById(FILE_INPUT_ID)?.click();
}

export function pickDirectory(): void {
  if ('showDirectoryPicker' in window)
    void openSelection(showDirectoryPicker().then((handle) => readHandleSelection([handle])));
  else document.getElementById(DIRECTORY_INPUT_ID)?.click();
}

function openInput({ currentTarget: input }: ChangeEvent<HTMLInputElement>): void {
  const files = [...(input.files ?? [])];
  // Lets the same files be picked again.
  input.value = '';
  if (files.length > 0) void openSelection(readInputSelection(files));
}

/** The inputs accept any file, because sidecars have many extensions. */
export function FilePicker() {
  return (
    <>
      <input id={FILE_INPUT_ID} type="file" aria-label={t`Open orthophoto`} multiple hidden onChange={openInput} />
      <input
        id={DIRECTORY_INPUT_ID}
        type="file"
        aria-label={t`Open a folder of parts`}
        {...{ webkitdirectory: '' }}
        hidden
        onChange={openInput}
      />
    </>
  );
}
