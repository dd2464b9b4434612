<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE pdf2xml SYSTEM "pdf2xml.dtd">

<pdf2xml producer="poppler" version="22.12.0">
<page number="1" position="absolute" top="0" left="0" height="841" width="595">
	<fontspec id="0" size="12" family="BAAAAA+DejaVuSerif" color="#000000"/>
	<fontspec id="1" size="7" family="BAAAAA+DejaVuSerif" color="#000000"/>
	<fontspec id="2" size="11" family="BAAAAA+DejaVuSerif" color="#000000"/>
	<fontspec id="3" size="11" family="CAAAAA+OpenSymbol" color="#000000"/>
<image top="154.650764" left="104.150000" width="28.350000" height="28.350000" src="marked-1_1.png"/>
<text top="56.500764" left="56.800000" width="57.532000" height="15.600000" font="0">struck 48</text>
<text top="70.500764" left="56.800000" width="77.132000" height="15.600000" font="0">by a style 48</text>
<text top="84.500764" left="56.800000" width="15.332000" height="15.600000" font="0">48</text>
<text top="98.500764" left="56.800000" width="53.232000" height="15.600000" font="0">hidden 8</text>
<text top="112.500764" left="56.800000" width="49.104000" height="15.600000" font="0">raised 2</text>
<text top="112.650764" left="106.000000" width="4.452000" height="9.100000" font="1">5</text>
<text top="126.500764" left="56.800000" width="69.384000" height="15.600000" font="0">by a style 2</text>
<text top="126.650764" left="126.200000" width="8.855000" height="9.100000" font="1">10</text>
<text top="140.500764" left="56.800000" width="67.968000" height="15.600000" font="0">lowered 11</text>
<text top="146.350764" left="124.900000" width="4.452000" height="9.100000" font="1">2</text>
<text top="171.700764" left="56.800000" width="47.376000" height="15.600000" font="0">picture </text>
<text top="192.800764" left="56.800000" width="57.072000" height="15.600000" font="0">equation </text>
<text top="187.149214" left="115.493000" width="17.247796" height="14.155700" font="2">40</text>
<text top="187.149214" left="133.400000" width="7.923929" height="14.155700" font="3">+</text>
<text top="187.149214" left="141.903000" width="8.644286" height="14.155700" font="2">2</text>
<text top="185.820864" left="150.405000" width="5.161644" height="8.452600" font="1">3</text>
<text top="201.443214" left="126.605000" width="17.247796" height="14.155700" font="2">64</text>
<text top="193.367214" left="157.201000" width="10.791765" height="14.155700" font="3">=</text>
<text top="193.367214" left="168.312000" width="30.078308" height="14.155700" font="2">0,75</text>
</page>
</pdf2xml>
