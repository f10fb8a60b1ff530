type FileName = { fileName: string };
type InvalidValue = { fieldName: string; text: string };

export const survey = {
  'status.deleted': () => 'deleted',
  'survey.tooManyClasses': ({ limit }: { limit: number }) => `A survey can have at most ${limit} classes.`,
  'survey.emptyName': () => 'The name is empty.',
  'survey.duplicateName': ({ name }: { name: string }) => `The name “${name}” is reserved or already in use.`,
  'survey.unknownClass': ({ name }: { name: string }) => `The survey has no class “${name}”.`,
  'survey.invalidNumber': ({ limit }: { limit: number }) => `A number must be an integer from 1 to ${limit}.`,
  'survey.duplicateNumber': ({ number }: { number: number }) => `Two shapes would have the number ${number}.`,
  'survey.patternWithoutCounter': ({ pattern }: { pattern: string }) =>
    `The pattern “${pattern}” has no # for the counter.`,
  'survey.patternValueMissing': ({ name, number }: { name: string; number: number }) =>
    `Number ${number} has no homestead with a value for {${name}}.`,
  'table.pasteTooLarge': ({ rowCount, columnCount }: { rowCount: number; columnCount: number }) =>
    `The pasted ${rowCount} × ${columnCount} cells do not fit below and right of the active cell, so nothing was changed.`,

  'name.ZDDM': () => 'Parcel code (ZDDM)',
  'name.BDCDYH': () => 'Unit code (BDCDYH)',
  'name.QLRMC': () => 'Holder (QLRMC)',
  'name.ZJHM': () => 'ID number (ZJHM)',
  'name.ZL': () => 'Address (ZL)',
  'name.PZMJ': () => 'Approved area (PZMJ)',
  'name.ZRZH': () => 'Building number (ZRZH)',
  'name.FWJG': () => 'Structure (FWJG)',
  'name.ZCS': () => 'Storeys (ZCS)',

  'field.layerHasValues': ({ fieldName }: { fieldName: string }) =>
    `${fieldName} has values on the other layer. Clear them in the table first.`,
  'field.invalid.text': ({ fieldName, text }: InvalidValue) => `“${text}” is not valid for ${fieldName}.`,
  'field.invalid.integer': ({ fieldName, text }: InvalidValue) =>
    `“${text}” is not an integer, which ${fieldName} requires.`,
  'field.invalid.decimal': ({ fieldName, text }: InvalidValue) =>
    `“${text}” is not a number, which ${fieldName} requires.`,
  'field.invalid.date': ({ fieldName, text }: InvalidValue) =>
    `“${text}” is not a date as YYYY-MM-DD, which ${fieldName} requires.`,
  'field.invalid.choice': ({ fieldName, text }: InvalidValue) => `“${text}” is not in the pick-list of ${fieldName}.`,

  'geometry.regionTooLarge': ({ width, height }: { width: number; height: number }) =>
    `A region of the mask spans ${width} × ${height} pixels, which is over the limit of 2²⁸ pixels.`,

  'project.tooLarge': ({ fileName, limitMb }: FileName & { limitMb: number }) =>
    `“${fileName}” is over the limit of ${limitMb} MB for a project file.`,
  'project.wrongFormat': ({ fileName }: FileName) => `“${fileName}” is not a Rooftrace project.`,
  'project.newerVersion': ({ fileName }: FileName) => `“${fileName}” is from a newer Rooftrace. Update to open it.`,
  'project.damaged': ({ fileName, detail }: FileName & { detail: string }) =>
    `“${fileName}” is damaged, so nothing was changed (${detail}).`,
  'project.otherGround': ({ savedImage, openImage }: { savedImage: string; openImage: string }) =>
    `This project is for “${savedImage}”, which does not overlap “${openImage}”.`,
};
