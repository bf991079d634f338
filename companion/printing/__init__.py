"""Paper: documents, drawings and the PDF worker."""
