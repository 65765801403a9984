export { createProject, type Project, type ProjectOptions } from "./create-project.ts";
export { type TemplateName, templates } from "./templates.ts";
