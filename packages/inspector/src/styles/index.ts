// The styles are TypeScript because the build copies no other files.
import { actionStyles } from "./actions.ts";
import { baseStyles } from "./base.ts";
import { deskStyles } from "./desk.ts";
import { formStyles } from "./form.ts";
import { listStyles } from "./list.ts";
import { reportStyles } from "./report.ts";
import { runStyles } from "./run.ts";
import { stepStyles } from "./step.ts";
import { valueStyles } from "./values.ts";
import { viewStyles } from "./views.ts";

export const styles = [
  baseStyles,
  listStyles,
  runStyles,
  stepStyles,
  valueStyles,
  actionStyles,
  formStyles,
  viewStyles,
  reportStyles,
].join("");

export const deskPageStyles = baseStyles + formStyles + deskStyles;
