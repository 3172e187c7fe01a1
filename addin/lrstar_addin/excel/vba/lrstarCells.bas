' From a formula's arguments to Python, and from Python's answer to cell values.
Option Explicit
Option Private Module

' Shorter ranges are quicker to send than to trim.
Private Const LONG_RANGE As Long = 1000

Public Function CallLrstar(ByVal functionName As String, ByRef arguments As Variant) As Variant
    Dim trapped As Boolean
    On Error GoTo Failed
    If IsAbandoned() Then
        CallLrstar = AbandonedValue()
        Exit Function
    End If
    trapped = TrapEsc()
    CallLrstar = WithErrorValues(AskPython(RequestFor(functionName, arguments)))
    If trapped Then ReleaseEsc
    Exit Function
Failed:
    ' Not #N/A, which a sheet may take for a blank and pass over.
    CallLrstar = CVErr(xlErrValue)
    If IsEsc(Err.Number) Then
        ' Esc stays trapped, as the key may still be down. Excel releases it once it is idle.
        AbandonRecalculation xlErrValue
    ElseIf trapped Then
        ReleaseEsc
    End If
End Function

Private Function RequestFor(ByVal functionName As String, ByRef arguments As Variant) As Variant
    Dim values() As Variant, heights() As Variant, i As Long
    ReDim values(0 To UBound(arguments))
    ReDim heights(0 To UBound(arguments))
    For i = 0 To UBound(arguments)
        heights(i) = 0
        If IsObject(arguments(i)) Then
            heights(i) = arguments(i).Rows.Count
            values(i) = RangeValues(arguments(i))
        Else
            values(i) = BlankIfMissing(arguments(i))
        End If
    Next i
    RequestFor = Array(functionName, values, heights)
End Function

Private Function BlankIfMissing(Optional ByRef argument As Variant) As Variant
    If Not IsMissing(argument) Then BlankIfMissing = argument
End Function

' Value2, because Value rounds currency cells to four places and turns dates into objects.
Private Function RangeValues(ByVal source As Range) As Variant
    If source.Areas.Count > 1 Then
        RangeValues = CVErr(xlErrValue)
    ElseIf source.Rows.Count > LONG_RANGE Then
        RangeValues = source.Resize(FilledRows(source)).Value2
    Else
        RangeValues = source.Value2
    End If
End Function

' How many rows to send, so that A:A costs no more than its data. Two or more, to stay an array.
Private Function FilledRows(ByVal source As Range) As Long
    Dim used As Range, kept As Long
    Set used = source.Worksheet.UsedRange
    kept = used.Row + used.Rows.Count - source.Row
    If kept < 2 Then kept = 2
    FilledRows = source.Rows.Count
    If kept >= source.Rows.Count Then Exit Function
    ' The used range may lag behind an array that has just spilled.
    If Application.WorksheetFunction.CountA( _
        source.Resize(source.Rows.Count - kept).Offset(kept)) = 0 Then FilledRows = kept
End Function

' Python sends every number as a Double, and an error as a Long that holds its code.
Private Function WithErrorValues(ByVal answer As Variant) As Variant
    Dim r As Long, c As Long
    If Not IsArray(answer) Then
        If VarType(answer) = vbLong Then answer = CVErr(answer)
    ElseIf VarType(answer) = vbArray + vbDouble Then
        ' All numbers: there is nothing to look for.
    ElseIf IsGrid(answer) Then
        For c = LBound(answer, 2) To UBound(answer, 2)
            For r = LBound(answer, 1) To UBound(answer, 1)
                If VarType(answer(r, c)) = vbLong Then answer(r, c) = CVErr(answer(r, c))
            Next r
        Next c
    Else
        For c = LBound(answer) To UBound(answer)
            If VarType(answer(c)) = vbLong Then answer(c) = CVErr(answer(c))
        Next c
    End If
    WithErrorValues = answer
End Function

Private Function IsGrid(ByRef values As Variant) As Boolean
    On Error GoTo OneRow
    IsGrid = UBound(values, 2) >= 0
    Exit Function
OneRow:
    PassOnEsc Err.Number
End Function
