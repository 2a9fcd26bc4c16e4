pragma solidity ^0.8.4;

contract PrizeRaffle {
    enum Status { Running, Drawn, CalledOff }

    uint256 constant PRICE = 2 gwei;
    address public promoter = msg.sender;
    bytes32 public seal;
    Status public status;
    address[] public entries;
    mapping(address => uint256) public ticketsOf;

    constructor(bytes32 sealedNumber) {
        seal = sealedNumber;
    }

    function enter() external payable {
        require(status == Status.Running && msg.value == PRICE);
        entries.push(msg.sender);
        ticketsOf[msg.sender]++;
    }

    function draw(uint256 number) external {
        require(msg.sender == promoter && status == Status.Running);
        require(keccak256(abi.encode(number)) == seal);
        status = Status.Drawn;
        payable(entries[number % entries.length]).transfer(address(this).balance);
    }

    function callOff() external {
        require(msg.sender == promoter && status == Status.Running);
        status = Status.CalledOff;
    }

    function refund() external {
        require(status == Status.CalledOff);
        uint256 amount = ticketsOf[msg.sender] * PRICE;
        payable(msg.sender).transfer(amount);
    }
}
