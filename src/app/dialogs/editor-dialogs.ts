import { HelpDialog } from '../commands/HelpDialog.tsx';
import { SearchDialog } from '../commands/SearchDialog.tsx';
import { DeliverDialog } from '../deliver/DeliverDialog.tsx';
import { OffsetDialog } from '../edit/OffsetDialog.tsx';
import { RenumberDialog } from '../edit/RenumberDialog.tsx';
import { SwallowDialog } from '../edit/SwallowDialog.tsx';
import { ParcelFieldsDialog } from '../findings/ParcelFieldsDialog.tsx';
import { ImportDialog } from '../import/ImportDialog.tsx';
import { ClassesDialog } from '../layers/ClassesDialog.tsx';
import { GoToDialog } from '../map/GoToDialog.tsx';
import { ModelConfigDialog } from '../models/ModelConfigDialog.tsx';
import { ModelsDialog } from '../models/ModelsDialog.tsx';
import { ProjectDialog } from '../project/ProjectDialog.tsx';
import { ReviewGridDialog } from '../review/grid/ReviewGridDialog.tsx';
import { TrainingDataDialog } from '../training-data/TrainingDataDialog.tsx';

/** Dialogs that need an open image. Each receives `workspace` and `mapView` beside its own props. */
export const EDITOR_DIALOGS = {
  classes: ClassesDialog,
  deliver: DeliverDialog,
  goTo: GoToDialog,
  help: HelpDialog,
  import: ImportDialog,
  modelConfig: ModelConfigDialog,
  models: ModelsDialog,
  offset: OffsetDialog,
  parcelFields: ParcelFieldsDialog,
  project: ProjectDialog,
  reviewGrid: ReviewGridDialog,
  search: SearchDialog,
  renumber: RenumberDialog,
  swallow: SwallowDialog,
  trainingData: TrainingDataDialog,
};

type EditorDialogs = typeof EDITOR_DIALOGS;

declare module './dialog-slice.ts' {
  interface DialogRegistry extends EditorDialogs {}
}
