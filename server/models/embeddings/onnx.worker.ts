import { serve } from "../../thread";
import { loadOnnxModel, type ModelFiles } from "./onnx-model";

let model: ReturnType<typeof loadOnnxModel> | undefined;

const functions = {
  async embed(files: ModelFiles, text: string): Promise<Float32Array> {
    return (await (model ??= loadOnnxModel(files)))(text);
  },
};

export type OnnxFunctions = typeof functions;

serve(functions);
