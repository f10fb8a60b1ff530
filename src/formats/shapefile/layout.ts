export const SHP_FILE_CODE = 9994;
export const SHP_HEADER_BYTES = 100;
export const SHP_POLYGON = 5;

export const DBF_DESCRIPTOR_BYTES = 32;
export const DBF_LANGUAGE_OFFSET = 29;
export const DBF_GBK_LANGUAGE = 0x4d;
export const DBF_HEADER_TERMINATOR = 0x0d;
