const docs = document.getElementById("docs");

// Swagger UI's headings go from the first level to the third.
const withHeading = (Operations, { React: { createElement } }) => (props) =>
  createElement("div", null, createElement("h2", null, "Operations"), createElement(Operations, props));

SwaggerUIBundle({
  domNode: docs,
  url: docs.dataset.schema,
  plugins: [{ wrapComponents: { operations: withHeading } }],
  deepLinking: true,
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // it would call another host
});
