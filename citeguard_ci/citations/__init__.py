"""From a document's prose to its references, their claims, and the markers that name nothing."""
