import { lazy, Suspense, useEffect } from 'react';
import { useDatasetSlice } from './dataset/dataset-slice.ts';
import { DialogHost } from './dialogs/DialogHost.tsx';
import { GLOBAL_DIALOGS } from './dialogs/global-dialogs.ts';
import { Notice } from './notices/Notice.tsx';
import { DropTarget } from './open/DropTarget.tsx';
import { FilePicker } from './open/FilePicker.tsx';
import { OpeningOverlay } from './open/OpeningOverlay.tsx';
import { useOpeningSlice } from './open/opening-slice.ts';
import { StartScreen } from './open/StartScreen.tsx';
import { useWorkspaceSlice } from './workspace/workspace-slice.ts';

// The start screen does not wait for the editor's code, which loads while the first image opens.
const loadEditor = async () => ({ default: (await import('./Editor.tsx')).Editor });
const Editor = lazy(loadEditor);
const TileBrowser = lazy(async () => ({ default: (await import('./dataset/TileBrowser.tsx')).TileBrowser }));
const PositionDialog = lazy(async () => ({ default: (await import('./open/PositionDialog.tsx')).PositionDialog }));

export function App() {
  const workspace = useWorkspaceSlice((state) => state.workspace);
  const session = useDatasetSlice((state) => state.session);
  const { opening, prompt } = useOpeningSlice();
  useEffect(() => void (opening && loadEditor()), [opening]);
  return (
    <>
      <div className="app">
        <Suspense>{session && <TileBrowser session={session} />}</Suspense>
        <Suspense>
          {workspace ? (
            <Editor key={workspace.imageId + JSON.stringify(workspace.image.placement)} workspace={workspace} />
          ) : (
            <StartScreen />
          )}
        </Suspense>
      </div>
      <FilePicker />
      <DropTarget />
      <OpeningOverlay />
      <DialogHost dialogs={GLOBAL_DIALOGS} />
      <Suspense>{prompt && <PositionDialog prompt={prompt} />}</Suspense>
      <Notice />
    </>
  );
}
