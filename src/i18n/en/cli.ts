type Path = { path: string };

export const cli = {
  'output.isInput': ({ path, inputPath }: Path & { inputPath: string }) =>
    `The output “${path}” resolves to the input file “${inputPath}”. Specify a different output path.`,
  'output.isInInputDirectory': ({ path, directory }: Path & { directory: string }) =>
    `The output “${path}” is a file of the input directory “${directory}”. Specify a different output path.`,
  'output.isSidecar': ({ path, ownerPath }: Path & { ownerPath: string }) =>
    `The output “${path}” is also a sidecar of “${ownerPath}”. Specify a different output name.`,
  'output.duplicatePath': ({ path }: Path) => `“${path}” is specified for two outputs. Specify two different paths.`,
  'output.directoryMissing': ({ path }: Path) => `Cannot write “${path}”: its directory does not exist.`,
  'output.notAFile': ({ path }: Path) => `The output “${path}” exists and is not a regular file. Specify a file path.`,
  'output.directoryNotEmpty': ({ path }: Path) =>
    `The output “${path}” exists and is not an empty directory. Specify a new path.`,
  'output.wrongExtension': ({ path, extensions }: Path & { extensions: readonly string[] }) =>
    `The output “${path}” must have the extension ${extensions.join(' or ')}.`,
  'output.writeFailed': ({ path, detail }: Path & { detail: string }) => `Cannot write “${path}” (${detail}).`,
  'output.geoPackageInUse': ({ path, journalPath }: Path & { journalPath: string }) =>
    `“${path}” has the journal “${journalPath}”, so another program has it open or did not close it. Close it there, or specify a different output path.`,
  'output.geoPackageUnreadable': ({ path, detail }: Path & { detail: string }) =>
    `Cannot list the layers of “${path}” (${detail}). Delete it, or specify a different output path.`,
  'output.geoPackageHasOtherLayers': ({ path, layerNames }: Path & { layerNames: readonly string[] }) =>
    `Replacing “${path}” would delete its layers ${layerNames.join(', ')}. Specify a different output path.`,

  'batch.nameConflict': ({ path, inputs }: Path & { inputs: readonly string[] }) =>
    `“${inputs.join('” and “')}” would both be written to “${path}”. Rename one, or use two output directories.`,
  'batch.outputNotOurs': ({ path }: Path) =>
    `“${path}” is not known to be current, and batch did not write it or it was edited since. Move or delete it to detect again.`,

  'labels.onlySuggestions': ({ path, count }: Path & { count: number }) =>
    `All ${count} buildings in “${path}” are unchecked suggestions. Review them in the app, or pass --trust-all to use them as labels.`,
  'labels.noReviewedGround': ({ path, imageName }: Path & { imageName: string }) =>
    `“${path}” has no reviewed ground on “${imageName}”. Review some in the app, or pass --trust-all.`,
  'labels.suggestionsVoid': ({ path, count }: Path & { count: number }) =>
    `Unchecked suggestions in “${path}”: ${count}. They are void, unless you pass --trust-all.`,

  'deshadow.noShadows': ({ imageName }: { imageName: string }) =>
    `“${imageName}” has no distinct shadows, so its pixels are unchanged.`,
  'info.tooFewPixels': ({ imageName }: { imageName: string }) =>
    `“${imageName}” has too few valid pixels to measure its quality.`,
  'compare.referenceMissing': () => 'Specify the reference layer, as --parcels or --earlier.',
};
