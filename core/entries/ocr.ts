// `tapwright/ocr`: other ways to read text than the standard one.
export { ocrFrom, type TextEngine, type Words } from "../recognition/text/engine.ts";
export { TesseractOcr } from "../recognition/text/tesseract.ts";
