pragma solidity >=0.4.24 <0.6.0;

contract OfficePool {
    address public manager;
    address[] public players;
    bool public finished;
    mapping(address => uint) public winnings;

    constructor() public {
        manager = msg.sender;
    }

    function enter() public payable {
        require(!finished && msg.value == 10 finney);
        players.push(msg.sender);
    }

    function pickWinner() public {
        require(msg.sender == manager && !finished);
        uint roll = uint(keccak256(abi.encodePacked(now, players.length)));
        finished = true;
        winnings[players[roll % players.length]] = address(this).balance;
    }

    function collect() public {
        uint amount = winnings[msg.sender];
        winnings[msg.sender] = 0;
        msg.sender.transfer(amount);
    }
}
