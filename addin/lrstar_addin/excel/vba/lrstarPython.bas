' One Python process for all workbooks. Its command is fixed here, so no workbook can change it.
Option Explicit
Option Private Module

Private Declare PtrSafe Function LoadLibraryW Lib "kernel32" (ByVal fileName As LongPtr) As LongPtr
#If Win64 Then
Private Const DLL_NAME As String = "xlwings64-{{xlwings_version}}.dll"
Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings64-{{xlwings_version}}.dll" (ByRef result As Variant, ByVal commandLine As String, ByVal activation As Long) As Long
#Else
Private Const DLL_NAME As String = "xlwings32-{{xlwings_version}}.dll"
Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings32-{{xlwings_version}}.dll" (ByRef result As Variant, ByVal commandLine As String, ByVal activation As Long) As Long
#End If

Private Const START_SERVER As Long = 1
Private Const STOP_SERVER As Long = -1

Private Const SERVER_UNAVAILABLE As Long = 462
Private Const RPC_S_SERVER_UNAVAILABLE As Long = &H800706BA
Private Const RPC_S_CALL_FAILED As Long = &H800706BE
Private Const RPC_E_DISCONNECTED As Long = &H80010108

Private server As Object
Private userWasTold As Boolean
Private restarts As Long

Public Function PythonCommand() As String
    PythonCommand = {{command}}
End Function

Public Function DllFolder() As String
    DllFolder = {{dll_folder}}
End Function

Public Function AskPython(ByRef request As Variant) As Variant
    Dim answer As Variant, attempt As Long
    ' The second attempt has a fresh Python, in case the first had been killed.
    For attempt = 1 To 2
        If server Is Nothing Then StartPython
        If server Is Nothing Then
            AbandonRecalculation xlErrName
            AskPython = CVErr(xlErrName)
            Exit Function
        End If
        If Answered(request, answer) Then
            AskPython = answer
            Exit Function
        End If
        StopPython
    Next attempt
    AskPython = CVErr(xlErrValue)
End Function

' False if Python is dead. Any other failure is raised, as a restart would not mend it.
Private Function Answered(ByRef request As Variant, ByRef answer As Variant) As Boolean
    On Error GoTo NoAnswer
    answer = server.CallUDF("{{server_module}}", "calculate", Array(request))
    Answered = True
    Exit Function
NoAnswer:
    Select Case Err.Number
        Case SERVER_UNAVAILABLE, RPC_S_SERVER_UNAVAILABLE, RPC_S_CALL_FAILED, RPC_E_DISCONNECTED
            Answered = False
        Case Else
            Err.Raise Err.Number
    End Select
End Function

Private Sub StartPython()
    Dim result As Variant, dllPath As String, reason As String
    On Error GoTo Failed
    ' Once it is loaded by its full path, the Declare above finds the DLL by name.
    dllPath = DllFolder() & "\" & DLL_NAME
    If LoadLibraryW(StrPtr(dllPath)) = 0 Then Err.Raise 1000, , "Cannot load " & dllPath
    If XLPyDLLActivateAuto(result, CurrentCommand(), START_SERVER) <> 0 Then Err.Raise 1000, , result
    Set server = result
    userWasTold = False
    Exit Sub
Failed:
    reason = Err.Description
    PassOnEsc Err.Number
    If userWasTold Then Exit Sub
    userWasTold = True
    MsgBox "lrstar cannot start Python, so its formulas show #NAME?." & vbLf & vbLf & _
        "To try again, wait a few seconds and press Ctrl+Alt+F9." & vbLf & _
        "If that fails, open a terminal and run:  lrstar doctor" & vbLf & _
        "If Python was moved or updated, close Excel and run:  lrstar install excel" & vbLf & _
        "If the doctor finds nothing, your organisation may stop Excel from starting " & _
        "programs. Then use the Lite edition of the workbooks." & vbLf & vbLf & _
        Left$(reason, 450), vbExclamation, "lrstar"
End Sub

Private Sub StopPython()
    Dim result As Variant, status As Long
    Set server = Nothing
    status = XLPyDLLActivateAuto(result, CurrentCommand(), STOP_SERVER)
    restarts = restarts + 1
End Sub

' The DLL keeps one class id for each command, and a killed server's id can stay taken.
Private Function CurrentCommand() As String
    CurrentCommand = PythonCommand() & Space$(restarts)
End Function
