/** What `gojun serve` offers beyond the Language Server Protocol. */

import {
  NotificationType,
  type Range,
  RequestType,
  type TextDocumentPositionParams,
  type TextEdit,
} from "vscode-languageclient";
import type { Diagram } from "../webview/messages";

export interface Explanation {
  version: number;
  /** Of the sentence. */
  range: Range;
  before: Diagram;
  after: Diagram | null;
  message: string | null;
  rule: string | null;
  confidence: number | null;
  edit: TextEdit | null;
}

export interface ServerStatus {
  state: "loading" | "ready" | "error";
  device?: string;
  message?: string | null;
}

export const EXPLAIN = new RequestType<TextDocumentPositionParams, Explanation | null, void>(
  "gojun/explain",
);
export const STATUS = new NotificationType<ServerStatus>("gojun/status");
export const REORDER_FILE = "source.reorder.gojun";
