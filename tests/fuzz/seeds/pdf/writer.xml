<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE pdf2xml SYSTEM "pdf2xml.dtd">

<pdf2xml producer="poppler" version="22.12.0">
<page number="1" position="absolute" top="0" left="0" height="841" width="595">
	<fontspec id="0" size="12" family="BAAAAA+DejaVuSerif" color="#000000"/>
	<fontspec id="1" size="12" family="CAAAAA+DejaVuSerif" color="#000000"/>
<text top="56.600764" left="56.800000" width="57.304000" height="15.600000" font="0">ФИО:Тес</text>
<text top="56.600764" left="114.100000" width="31.548000" height="15.600000" font="1"><b>това</b></text>
<text top="56.600764" left="145.600000" width="34.836000" height="15.600000" font="0"> Ёлка</text>
<text top="70.600764" left="56.800000" width="81.372000" height="15.600000" font="0">Группа: ГР-1</text>
<text top="84.600764" left="56.800000" width="107.968000" height="15.600000" font="0">1.Заполняемость</text>
<text top="98.600764" left="56.800000" width="49.492000" height="15.600000" font="0">1.1.75%</text>
<text top="112.600764" left="56.800000" width="82.504000" height="15.600000" font="0">1.2.регистры</text>
<text top="126.600764" left="56.800000" width="50.968000" height="15.600000" font="0">2.Банки</text>
<text top="140.600764" left="56.800000" width="30.532000" height="15.600000" font="0">2.1.8</text>
<text top="154.600764" left="56.800000" width="19.032000" height="15.600000" font="0">3.1</text>
<text top="154.600764" left="378.100000" width="7.632000" height="15.600000" font="0">4</text>
<text top="168.600764" left="378.100000" width="49.920000" height="15.600000" font="0">сектора</text>
<text top="182.600764" left="56.800000" width="39.288000" height="15.600000" font="0">Конец</text>
<text top="192.600764" left="259.600000" width="53.580000" height="15.600000" font="0">3.2: 50%</text>
</page>
</pdf2xml>
