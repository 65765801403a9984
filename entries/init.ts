// What users import from "loopwright/init".
export { createProject, type Project, type ProjectOptions, type TemplateName, templates } from "@loopwright/init";
