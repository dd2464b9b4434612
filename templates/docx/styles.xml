<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault>
      <w:rPr>
        <w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:eastAsia="Arial" w:cs="Arial"/>
        <w:sz w:val="21"/><w:szCs w:val="21"/><w:lang w:val="{{slot}}"/>
      </w:rPr>
    </w:rPrDefault>
    <w:pPrDefault>
      <w:pPr><w:widowControl/><w:spacing w:after="0" w:line="259" w:lineRule="auto"/></w:pPr>
    </w:pPrDefault>
  </w:docDefaults>

  <w:style w:type="paragraph" w:default="1" w:styleId="Normal">
    <w:name w:val="Normal"/>
  </w:style>
  <w:style w:type="paragraph" w:styleId="BodyText">
    <w:name w:val="Body Text"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:spacing w:before="0" w:after="120"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Title">
    <w:name w:val="Title"/><w:basedOn w:val="Normal"/><w:next w:val="BodyText"/>
    <w:pPr><w:keepNext/><w:spacing w:before="0" w:after="120"/></w:pPr>
    <w:rPr><w:b/><w:sz w:val="32"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading1">
    <w:name w:val="heading 1"/><w:basedOn w:val="Normal"/><w:next w:val="BodyText"/>
    <w:pPr>
      <w:keepNext/><w:keepLines/>
      <w:pBdr>
        <w:bottom w:val="single" w:sz="4" w:space="2" w:color="999999"/>
      </w:pBdr>
      <w:spacing w:before="400" w:after="140"/><w:outlineLvl w:val="0"/>
    </w:pPr>
    <w:rPr><w:b/><w:sz w:val="25"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading2">
    <w:name w:val="heading 2"/><w:basedOn w:val="Normal"/><w:next w:val="BodyText"/>
    <w:pPr><w:keepNext/><w:spacing w:before="180" w:after="80"/><w:outlineLvl w:val="1"/></w:pPr>
    <w:rPr><w:b/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="SmallPrint">
    <w:name w:val="Small Print"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:spacing w:before="120" w:after="120"/></w:pPr>
    <w:rPr><w:color w:val="404040"/><w:sz w:val="18"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Boxed">
    <w:name w:val="Boxed"/><w:basedOn w:val="Normal"/>
    <w:pPr>
      <w:pBdr>
        <w:top w:val="single" w:sz="4" w:space="4" w:color="999999"/>
        <w:left w:val="single" w:sz="4" w:space="5" w:color="999999"/>
        <w:bottom w:val="single" w:sz="4" w:space="4" w:color="999999"/>
        <w:right w:val="single" w:sz="4" w:space="5" w:color="999999"/>
      </w:pBdr>
      <w:spacing w:before="120" w:after="120"/><w:ind w:left="113" w:right="113"/><w:contextualSpacing/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="ListParagraph">
    <w:name w:val="List Paragraph"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:spacing w:before="0" w:after="120"/><w:contextualSpacing/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Listing">
    <w:name w:val="Listing"/><w:basedOn w:val="Normal"/>
    <w:pPr>
      <w:keepLines/>
      <w:pBdr>
        <w:top w:val="single" w:sz="4" w:space="3" w:color="F3F3F3"/>
        <w:left w:val="single" w:sz="4" w:space="5" w:color="F3F3F3"/>
        <w:bottom w:val="single" w:sz="4" w:space="3" w:color="F3F3F3"/>
        <w:right w:val="single" w:sz="4" w:space="5" w:color="F3F3F3"/>
      </w:pBdr>
      <w:shd w:val="clear" w:color="auto" w:fill="F3F3F3"/>
      <w:spacing w:before="60" w:after="160"/><w:ind w:left="113" w:right="113"/>
    </w:pPr>
    <w:rPr><w:rFonts w:ascii="Courier New" w:hAnsi="Courier New" w:cs="Courier New"/><w:noProof/><w:sz w:val="19"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Footer">
    <w:name w:val="footer"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:tabs><w:tab w:val="right" w:pos="9638"/></w:tabs></w:pPr>
    <w:rPr><w:color w:val="6B6B6B"/><w:sz w:val="16"/></w:rPr>
  </w:style>

  <w:style w:type="paragraph" w:customStyle="1" w:styleId="WorkingTitle">
    <w:name w:val="Working Title"/><w:basedOn w:val="Normal"/><w:next w:val="Working"/>
    <w:pPr><w:keepNext/><w:spacing w:before="60" w:after="60"/></w:pPr>
    <w:rPr><w:b/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Working">
    <w:name w:val="Working"/><w:basedOn w:val="Normal"/>
    <w:pPr>
      <w:pBdr>
        <w:left w:val="single" w:sz="12" w:space="5" w:color="BFBFBF"/>
      </w:pBdr>
      <w:ind w:left="113"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Question">
    <w:name w:val="Question"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="180" w:after="60"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Option">
    <w:name w:val="Option"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="0" w:after="60"/><w:contextualSpacing/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Answer">
    <w:name w:val="Answer"/><w:basedOn w:val="Normal"/>
    <w:pPr>
      <w:keepLines/>
      <w:pBdr>
        <w:top w:val="single" w:sz="4" w:space="3" w:color="D9C77A"/>
        <w:left w:val="single" w:sz="4" w:space="5" w:color="D9C77A"/>
        <w:bottom w:val="single" w:sz="4" w:space="3" w:color="D9C77A"/>
        <w:right w:val="single" w:sz="4" w:space="5" w:color="D9C77A"/>
      </w:pBdr>
      <w:shd w:val="clear" w:color="auto" w:fill="FFF8DC"/>
      <w:spacing w:before="60" w:after="100"/><w:ind w:left="113" w:right="113"/>
    </w:pPr>
  </w:style>

  <w:style w:type="paragraph" w:customStyle="1" w:styleId="TableText">
    <w:name w:val="Table Text"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:keepNext/><w:spacing w:before="30" w:after="30" w:line="240" w:lineRule="auto"/></w:pPr>
    <w:rPr><w:sz w:val="18"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="TableTitle">
    <w:name w:val="Table Title"/><w:basedOn w:val="TableText"/>
    <w:rPr><w:b/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="TableGap">
    <w:name w:val="Table Gap"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:keepNext/><w:spacing w:line="140" w:lineRule="exact"/></w:pPr>
  </w:style>
  <w:style w:type="table" w:default="1" w:styleId="TableNormal">
    <w:name w:val="Normal Table"/>
    <w:tblPr>
      <w:tblInd w:w="0" w:type="dxa"/>
      <w:tblCellMar><w:left w:w="108" w:type="dxa"/><w:right w:w="108" w:type="dxa"/></w:tblCellMar>
    </w:tblPr>
  </w:style>
  <w:style w:type="table" w:styleId="TableGrid">
    <w:name w:val="Table Grid"/><w:basedOn w:val="TableNormal"/>
    <w:tblPr>
      <w:tblBorders>
        <w:top w:val="single" w:sz="4" w:space="0" w:color="999999"/>
        <w:left w:val="single" w:sz="4" w:space="0" w:color="999999"/>
        <w:bottom w:val="single" w:sz="4" w:space="0" w:color="999999"/>
        <w:right w:val="single" w:sz="4" w:space="0" w:color="999999"/>
        <w:insideH w:val="single" w:sz="4" w:space="0" w:color="999999"/>
        <w:insideV w:val="single" w:sz="4" w:space="0" w:color="999999"/>
      </w:tblBorders>
    </w:tblPr>
  </w:style>
  <w:style w:type="table" w:customStyle="1" w:styleId="Band">
    <w:name w:val="Band"/><w:basedOn w:val="TableGrid"/>
    <w:tblPr>
      <w:tblCellMar><w:left w:w="20" w:type="dxa"/><w:right w:w="20" w:type="dxa"/></w:tblCellMar>
    </w:tblPr>
  </w:style>

  <w:style w:type="character" w:styleId="Strong">
    <w:name w:val="Strong"/>
    <w:rPr><w:b/></w:rPr>
  </w:style>
  <w:style w:type="character" w:customStyle="1" w:styleId="InlineCode">
    <w:name w:val="Inline Code"/>
    <w:rPr><w:rFonts w:ascii="Courier New" w:hAnsi="Courier New" w:cs="Courier New"/><w:noProof/></w:rPr>
  </w:style>
  <w:style w:type="character" w:customStyle="1" w:styleId="StrongCode">
    <w:name w:val="Strong Code"/><w:basedOn w:val="InlineCode"/>
    <w:rPr><w:b/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="PlaceholderText">
    <w:name w:val="Placeholder Text"/>
    <w:rPr><w:color w:val="6B6B6B"/></w:rPr>
  </w:style>
</w:styles>
