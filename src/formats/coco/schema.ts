import { z } from 'zod';

const id = z.union([z.number(), z.string()]);
const rle = z.looseObject({ counts: z.union([z.string(), z.array(z.number())]) });

const annotationSchema = z.looseObject({
  id: id.optional(),
  image_id: id,
  category_id: id,
  segmentation: z.union([z.array(z.array(z.number())), rle]).nullish(),
});

/** Unknown members pass through, so that a corrected file keeps them. */
export const cocoSchema = z.looseObject({
  images: z.array(z.looseObject({ id, file_name: z.string(), width: z.int().positive(), height: z.int().positive() })),
  annotations: z.array(annotationSchema).default([]),
  categories: z.array(z.looseObject({ id, name: z.string() })),
});

export type CocoDocument = z.infer<typeof cocoSchema>;
export type CocoAnnotation = z.infer<typeof annotationSchema>;
