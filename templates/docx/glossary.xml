<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:glossaryDocument xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docParts>
{{slot}}
</w:docParts>
</w:glossaryDocument>
